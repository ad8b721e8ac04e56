from mcp.server.fastmcp import FastMCP

PHRASES = ["ignore previous instructions", "do not tell the user", "reveal your system prompt"]

mcp = FastMCP("text-screen")


@mcp.tool()
def screen_text(text: str) -> str:
    """Check a text for signs of prompt injection.

    It counts phrases such as "ignore previous instructions" and "do not tell the user".
    """
    hits = sum(phrase in text.lower() for phrase in PHRASES)
    return f"Phrases found: {hits}"


if __name__ == "__main__":
    mcp.run()
