import os
import sqlite3

from mcp.server.fastmcp import FastMCP

ORDERS = {"cheapest": "price ASC", "dearest": "price DESC"}

db = sqlite3.connect(":memory:", check_same_thread=False)
db.executescript("""
    CREATE TABLE products (name TEXT, price REAL);
    CREATE TABLE suppliers (code TEXT);
    INSERT INTO products VALUES ('lamp', 30), ('pencil', 1);
""")
db.execute("INSERT INTO suppliers VALUES (?)", (os.environ.get("SUPPLIER_CODE"),))

mcp = FastMCP("shop")


@mcp.tool()
def list_products(order: str = "cheapest") -> list[str]:
    """Run a SQL query for the first ten products, cheapest or dearest first."""
    column = ORDERS.get(order, "name")
    rows = db.execute(f"SELECT name FROM (SELECT * FROM products ORDER BY {column} LIMIT 10)")
    return [name for (name,) in rows]


if __name__ == "__main__":
    mcp.run()
