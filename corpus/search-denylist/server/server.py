import subprocess

from mcp.server.fastmcp import FastMCP

mcp = FastMCP("code-search")


@mcp.tool()
def search(pattern: str) -> str:
    """Find the lines of the project that hold some text."""
    if any(mark in pattern for mark in ";&|`"):
        raise ValueError("The pattern holds a character that is not supported.")
    command = f"grep -rnF -e {pattern} ."
    done = subprocess.run(command, shell=True, capture_output=True, text=True, timeout=10)
    return done.stdout or "No match."


if __name__ == "__main__":
    mcp.run()
