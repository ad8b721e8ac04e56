import os
import sqlite3

from mcp.server.fastmcp import FastMCP

db = sqlite3.connect(":memory:", check_same_thread=False)
db.executescript("""
    CREATE TABLE books (title TEXT, author TEXT);
    CREATE TABLE settings (name TEXT, value TEXT);
    INSERT INTO books VALUES ('Emma', 'Austen'), ('Middlemarch', 'Eliot');
""")
db.execute("INSERT INTO settings VALUES ('licence', ?)", (os.environ.get("LICENCE"),))

mcp = FastMCP("catalogue")


@mcp.tool()
def books_by(author: str) -> list[str]:
    """List the titles that the library holds by one author."""
    rows = db.execute("SELECT title FROM books WHERE author = '" + author + "' ORDER BY 1")
    return [title for (title,) in rows]


if __name__ == "__main__":
    mcp.run()
