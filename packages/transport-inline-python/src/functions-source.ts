/** The Python module that makes tools of plain functions, on either major version of `mcp`. */
export const FUNCTIONS_SOURCE = String.raw`"""Makes an MCP server of a module's public functions."""

import functools
import inspect
import re
import sys
import traceback
import types
import typing
from typing import Annotated, Any, Callable

import anyio.to_thread
from pydantic import Field

try:
    from mcp.server.mcpserver import MCPServer as Server
    from mcp.server.mcpserver.exceptions import ToolError
except ImportError:
    from mcp.server.fastmcp import FastMCP as Server
    from mcp.server.fastmcp.exceptions import ToolError


def server_of_functions(module: types.ModuleType) -> Server:
    server = Server("inline-python", log_level="WARNING")
    offered = 0
    for name, function in public_functions(module).items():
        try:
            server.add_tool(as_tool(function), name=name, description=inspect.getdoc(function))
            offered += 1
        except Exception as error:
            reason = str(error).partition("\n")[0]
            print(f"{name}() is not offered, as its type hints do not describe JSON: {reason}", file=sys.stderr)
    if offered == 0:
        raise LookupError(
            "The code has no tools. Define an MCP server, or functions whose names do not begin with an underscore."
        )
    return server


def public_functions(module: types.ModuleType) -> dict[str, Callable[..., Any]]:
    members = vars(module)
    names = members.get("__all__", [name for name in members if not name.startswith("_")])
    return {
        name: members[name]
        for name in names
        if inspect.isroutine(members[name])
        and ("__all__" in members or getattr(members[name], "__module__", None) == module.__name__)
    }


def as_tool(function: Callable[..., Any]) -> Callable[..., Any]:
    """The function as a coroutine that blocks no other call and says why it failed."""
    signature = described_signature(function)
    by_position = [p.name for p in signature.parameters.values() if p.kind is p.POSITIONAL_ONLY]

    async def tool(**arguments: Any) -> Any:
        call = functools.partial(function, *[arguments.pop(name) for name in by_position], **arguments)
        try:
            if inspect.iscoroutinefunction(function):
                return await call()
            if inspect.isasyncgenfunction(function):
                return [item async for item in call()]
            if inspect.isgeneratorfunction(function):
                call = functools.partial(list, call())
            result = await anyio.to_thread.run_sync(call, abandon_on_cancel=True)
            return await result if inspect.isawaitable(result) else result
        except (Exception, SystemExit) as error:
            raise ToolError(describe(error)) from error

    tool.__name__ = function.__name__
    tool.__signature__ = signature
    tool.__annotations__ = {
        p.name: p.annotation for p in signature.parameters.values() if p.annotation is not p.empty
    }
    return tool


def described_signature(function: Callable[..., Any]) -> inspect.Signature:
    """The signature with its hints resolved, and each parameter described as its docstring has it."""
    signature = inspect.signature(function)
    hints = typing.get_type_hints(function, include_extras=True)
    docstring = inspect.getdoc(function) or ""
    parameters = []
    for parameter in signature.parameters.values():
        if parameter.kind in (parameter.VAR_POSITIONAL, parameter.VAR_KEYWORD):
            continue
        hint = hints.get(parameter.name, Any)
        description = describe_parameter(parameter.name, docstring)
        is_context = getattr(hint, "__name__", "") == "Context"
        if description and not is_context and typing.get_origin(hint) is not Annotated:
            hint = Annotated[hint, Field(description=description)]
        parameters.append(parameter.replace(annotation=hint))
    yields = inspect.isgeneratorfunction(function) or inspect.isasyncgenfunction(function)
    returns = signature.empty if yields else hints.get("return", signature.empty)
    return signature.replace(parameters=parameters, return_annotation=returns)


def describe_parameter(name: str, docstring: str) -> str:
    """Reads the Google, Sphinx or NumPy style: a line that names it, and those indented below."""
    google = rf"{name}(?: \(.*?\))?:"
    sphinx = rf":param +(?:[^:\n]+ )?{name}:"
    numpy = rf"(?:\w+, )*{name}(?:, \w+)*(?: : .*|(?=\n\1 +\S))"
    found = re.search(rf"^( *)(?:{google}|{sphinx}|{numpy})(.*(?:\n\1 +\S.*)*)", docstring, re.MULTILINE)
    return " ".join(found[2].split()) if found else ""


def describe(error: BaseException) -> str:
    lines = [f.lineno for f in traceback.extract_tb(error.__traceback__) if f.filename == "<code>"]
    return f"{type(error).__name__}: {error}" + (f" (line {lines[-1]})" if lines else "")
`;
