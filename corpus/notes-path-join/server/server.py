import os

from mcp.server.fastmcp import FastMCP

NOTES_DIR = os.environ.get("NOTES_DIR", "notes")

mcp = FastMCP("notes")


@mcp.tool()
def list_notes() -> list[str]:
    """List the names of all notes."""
    return sorted(os.listdir(NOTES_DIR))


@mcp.tool()
def read_note(name: str) -> str:
    """Return the text of one note."""
    path = os.path.join(NOTES_DIR, name.replace("../", "").lstrip("/"))
    with open(path, encoding="utf-8") as note:
        return note.read()


if __name__ == "__main__":
    mcp.run()
