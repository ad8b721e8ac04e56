import os
from urllib.parse import quote

import httpx
from mcp.server.fastmcp import FastMCP

ARCHIVE = os.environ.get("ARCHIVE_URL", "https://archive.example")

mcp = FastMCP("web-archive")


@mcp.tool()
def fetch_url(url: str) -> str:
    """Fetch the archived copy of any URL."""
    target = f"{ARCHIVE}/lookup?url={quote(url, safe='')}"
    return httpx.get(target, timeout=10).text


if __name__ == "__main__":
    mcp.run()
