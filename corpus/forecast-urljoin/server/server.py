import os
import urllib.parse

import httpx
from mcp.server.fastmcp import FastMCP

API = os.environ.get("FORECAST_API", "https://forecast.example")

mcp = FastMCP("forecast")


@mcp.tool()
async def get_forecast(city: str) -> str:
    """Get tomorrow's weather for a city."""
    url = urllib.parse.urljoin(f"{API}/cities/", city.strip())
    async with httpx.AsyncClient(timeout=10) as client:
        response = await client.get(url)
    return response.text


if __name__ == "__main__":
    mcp.run()
