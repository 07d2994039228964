"""The tools of the contract suite, as a server of mcp 2."""

import os

import anyio
from mcp.server.mcpserver import Context, MCPServer
from mcp.server.mcpserver.exceptions import ToolError

with open(os.environ["PID_FILE"], "a") as pids:
    print(os.getpid(), file=pids)

server = MCPServer("subject")
cancellations: list[bool] = []


@server.tool()
def echo(text: str) -> str:
    """Gives the text back."""
    return text


@server.tool()
def add(a: float, b: float) -> dict[str, float]:
    return {"sum": a + b}


@server.tool()
def fail() -> str:
    raise ToolError("failed on purpose")


@server.tool()
async def count(to: int, label: str, context: Context) -> str:
    for step in range(1, to + 1):
        await context.report_progress(step, to, label)
    return label


@server.tool()
async def wait(context: Context) -> None:
    try:
        await context.report_progress(0)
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


@server.tool()
def crash() -> None:
    os._exit(1)


if __name__ == "__main__":
    server.run()
