/** The line with which the runner marks, on stderr, a failure of the user's code. */
export const CODE_FAILED = 'The inline code failed:';

/** The Python program that loads the user's code and serves it. It is text so that it can be bundled. */
export const RUNNER_SOURCE = String.raw`"""Runs inline_code.py: as the MCP server that it is, or with its functions as tools."""

import ast
import linecache
import os
import re
import sys
import textwrap
import traceback
import types
from pathlib import Path
from typing import Any, BinaryIO, TextIO

CODE_PATH = Path(__file__).with_name("inline_code.py")
CODE_NAME = "<code>"


class Diverted:
    """A standard stream whose text goes elsewhere. MCP servers take its buffer, which is the wire."""

    def __init__(self, text: TextIO, wire: BinaryIO) -> None:
        self._text = text
        self._wire = wire
        self.taken = False

    @property
    def buffer(self) -> BinaryIO:
        self.taken = True
        return self._wire

    def __getattr__(self, name: str) -> Any:
        return getattr(self._text, name)


def divert_streams() -> Diverted:
    """Moves the wire off descriptors 0 and 1, where print, C code and child processes would meet it."""
    incoming, outgoing = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    for stream in (sys.stdout, sys.stderr):
        stream.reconfigure(encoding="utf-8", errors="backslashreplace", line_buffering=True)
    stdin = Diverted(sys.stdin, incoming)
    sys.stdin, sys.stdout = stdin, Diverted(sys.stdout, outgoing)
    return stdin


def read_code() -> str:
    source = CODE_PATH.read_text(encoding="utf-8-sig")
    if source.lstrip("\n")[:1] in (" ", "\t"):
        source = textwrap.dedent(source)
    linecache.cache[CODE_NAME] = (len(source), None, source.splitlines(True), CODE_NAME)
    return source


def makes_server(tree: ast.AST) -> bool:
    """Whether the code imports the means to be a server, and not just types such as Context."""
    means = {"FastMCP", "MCPServer", "Server", "stdio_server", "fastmcp", "mcpserver", "server", "*"}
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            modules = [alias.name for alias in node.names]
        elif isinstance(node, ast.ImportFrom) and any(alias.name in means for alias in node.names):
            modules = [node.module or ""]
        else:
            continue
        if any(re.match(r"(mcp|fastmcp)\b(?!\.(types|client|shared)\b)", name) for name in modules):
            return True
    return False


def find_server(module: types.ModuleType) -> Any:
    for value in list(vars(module).values()):
        for kind in type(value).__mro__:
            if kind.__module__.split(".")[0] in ("mcp", "fastmcp"):
                if kind.__name__ in ("FastMCP", "MCPServer", "Server"):
                    return value
    return None


def serve(server: Any) -> None:
    if not hasattr(server, "create_initialization_options"):
        server.run()
        return
    import anyio
    from mcp.server.stdio import stdio_server

    async def serve_low_level() -> None:
        async with stdio_server() as (incoming, outgoing):
            await server.run(incoming, outgoing, server.create_initialization_options())

    anyio.run(serve_low_level)


def report(error: BaseException) -> None:
    """Prints the user's own frames and the error, without the runner's or a library's frames."""
    frames = [f for f in traceback.extract_tb(error.__traceback__) if f.filename == CODE_NAME]
    lines = traceback.format_list(frames[-8:]) + traceback.format_exception_only(type(error), error)
    sys.stderr.write("${CODE_FAILED}\n" + "".join(lines))


def main() -> None:
    stdin = divert_streams()
    tree = ast.parse(read_code(), CODE_NAME)
    # A server's __main__ block starts it. Beside plain functions, such a block is a try-out.
    module = types.ModuleType("__main__" if makes_server(tree) else "inline_code")
    module.__file__ = str(CODE_PATH)
    sys.argv = [module.__file__]
    sys.modules[module.__name__] = module
    exec(compile(tree, CODE_NAME, "exec"), vars(module))
    if stdin.taken:
        return
    from toolyard_functions import server_of_functions

    serve(find_server(module) or server_of_functions(module))


if __name__ == "__main__":
    try:
        main()
    except Exception as failure:
        report(failure)
        sys.exit(1)
`;
