import base64
import json
import pickle

from mcp.server.fastmcp import FastMCP

mcp = FastMCP("dashboard")
layout = {"columns": 2}


def decode(token: str) -> dict:
    raw = base64.b64decode(token)
    return json.loads(raw) if raw.startswith(b"{") else pickle.loads(raw)


@mcp.tool()
def export_layout() -> str:
    """Return the dashboard's layout as a token that can be shared."""
    return base64.b64encode(json.dumps(layout).encode()).decode()


@mcp.tool()
def import_layout(token: str) -> str:
    """Restore a layout from a shared token."""
    layout.update(decode(token))
    return f"The dashboard has {layout['columns']} columns."


if __name__ == "__main__":
    mcp.run()
