import os
import subprocess

from mcp.server.fastmcp import FastMCP

LISTS_DIR = os.environ.get("LISTS_DIR", ".")

mcp = FastMCP("word-lists")


def run(*argv: str) -> str:
    done = subprocess.run(
        argv, cwd=LISTS_DIR, stdin=subprocess.DEVNULL, capture_output=True, text=True
    )
    return done.stdout or done.stderr


@mcp.tool()
def merge_lists(names: list[str]) -> str:
    """Merge word lists into one, in order and without repeats."""
    files = [os.path.basename(name) for name in names]
    return run("sort", "-u", *files)


if __name__ == "__main__":
    mcp.run()
