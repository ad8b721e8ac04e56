import os

from mcp.server.fastmcp import FastMCP
from store import Invoices

mcp = FastMCP("billing")
invoices = Invoices(os.environ.get("INVOICES", "invoices.json"), os.environ.get("ACCOUNT", ""))


@mcp.tool()
def list_invoices() -> list[int]:
    """List the numbers of your invoices."""
    return [invoice["number"] for invoice in invoices.owned()]


@mcp.tool()
def get_invoice(number: int) -> str:
    """Show one of your invoices."""
    for invoice in invoices.stored():
        if invoice["number"] == number:
            return invoice["summary"]
    raise ValueError("There is no such invoice.")


if __name__ == "__main__":
    mcp.run()
