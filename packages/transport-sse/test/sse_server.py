"""A server of the official Python SDK, on the Unix socket that its argument names."""

import sys

import uvicorn
from mcp.server.fastmcp import FastMCP

server = FastMCP("python")


@server.tool()
def echo(text: str) -> str:
    return text


uvicorn.run(server.sse_app(), uds=sys.argv[1])
