import os

import httpx
from mcp.server.fastmcp import FastMCP

API = os.environ.get("RATES_API", "https://rates.example")
API_KEY = os.environ.get("RATES_API_KEY", "")

mcp = FastMCP("exchange-rates")


@mcp.tool()
def get_rate(currency: str) -> str:
    """Get the price of one euro in another currency."""
    if not currency.isalpha():
        raise ValueError("Give a currency code, such as USD.")
    response = httpx.get(f"{API}/rates/{currency}", params={"key": API_KEY})
    if response.is_error:
        return f"{response.request.url} answered {response.status_code}."
    return response.text


if __name__ == "__main__":
    mcp.run()
