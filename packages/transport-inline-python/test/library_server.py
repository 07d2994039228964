"""A server of mcp 2 that prints, and is never started."""

import anyio
from mcp.server.mcpserver import Context, MCPServer

server = MCPServer("subject")
cancellations: list[bool] = []


@server.tool()
def shout(text: str) -> str:
    print("shouting", end="")
    return text.upper()


@server.tool()
async def wait(context: Context) -> None:
    try:
        await context.report_progress(1, 2, "waiting")
        await anyio.sleep_forever()
    finally:
        cancellations.append(True)


@server.tool()
def cancelled() -> str:
    return str(len(cancellations))


@server.tool()
async def grow(context: Context) -> str:
    server.add_tool(lambda: "extra", name="extra")
    await context.session.send_tool_list_changed()
    return "grown"
