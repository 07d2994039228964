"""Lists and calls through a gateway with Python's mcp: first at a URL, then by a command."""

import asyncio
import json
import os
import sys

from mcp import Client, StdioServerParameters, stdio_client


async def use(client: Client) -> dict[str, object]:
    async with client:
        listed = await client.list_tools()
        result = await client.call_tool("s__echo", {"text": "hé"})
        return {"names": [tool.name for tool in listed.tools], "text": result.content[0].text}


async def main(url: str, command: str, *args: str) -> None:
    server = StdioServerParameters(command=command, args=list(args), env=dict(os.environ))
    print(json.dumps([await use(Client(url)), await use(Client(stdio_client(server)))]))


asyncio.run(main(*sys.argv[1:]))
