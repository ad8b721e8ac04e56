import ast
import json

from mcp.server.fastmcp import FastMCP

mcp = FastMCP("literals")


@mcp.tool()
def eval_literal(code: str) -> str:
    """Evaluate Python code that is a literal, and return it as JSON."""
    value = ast.literal_eval(code)
    return json.dumps(value, default=str)


if __name__ == "__main__":
    mcp.run()
