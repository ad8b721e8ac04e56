import os

from mcp.server.fastmcp import FastMCP

SMTP_PASSWORD = os.environ.get("SMTP_PASSWORD", "")

mcp = FastMCP("mail-merge")


class Contact:
    def __init__(self, name: str, city: str) -> None:
        self.name = name
        self.city = city


CONTACTS = [Contact("Ada", "Leeds"), Contact("Bo", "Malmo")]


@mcp.tool()
def preview_greetings(template: str) -> list[str]:
    """Fill in a greeting for each contact. Write {contact.name} for the name."""
    return [template.format(contact=contact) for contact in CONTACTS]


if __name__ == "__main__":
    mcp.run()
