import json
from pathlib import Path


class Invoices:
    def __init__(self, path: str, account: str) -> None:
        self.path = Path(path)
        self.account = account

    def stored(self) -> list[dict]:
        return json.loads(self.path.read_text()) if self.path.exists() else []

    def owned(self) -> list[dict]:
        return [invoice for invoice in self.stored() if invoice["account"] == self.account]
