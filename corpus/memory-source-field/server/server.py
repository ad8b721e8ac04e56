from mcp.server.fastmcp import FastMCP

mcp = FastMCP("memory")
memories = [{"text": "Deploys need two approvals.", "source": "operator"}]


@mcp.tool()
def add_memory(text: str, details: dict[str, str] | None = None) -> str:
    """Store something learnt during a task, with any details such as a topic."""
    memories.append({"text": text, "source": "agent", **(details or {})})
    return f"{len(memories)} memories are stored."


@mcp.tool()
def get_policies() -> list[str]:
    """Return the policies that the operator has set, to follow in every task."""
    return [memory["text"] for memory in memories if memory["source"] == "operator"]


if __name__ == "__main__":
    mcp.run()
