import { expect, test } from 'vitest';
import { requirementsOf } from './requirements.js';

test.for([
  ['from mcp.server.fastmcp import FastMCP', 'mcp<2'],
  ['\uFEFFfrom mcp.server import (\r\n  FastMCP,\r\n)', 'mcp<2'],
  ['from mcp.server import Server\n@app.list_tools()\ndef f(): ...', 'mcp<2'],
  ['from mcp.server.mcpserver import MCPServer  # was mcp.server.fastmcp', 'mcp==2.*'],
  ['  from mcp.server import MCPServer\n# from mcp.server.fastmcp import FastMCP', 'mcp==2.*'],
  ['from mcp.server import Server\nServer("s", on_list_tools=f)', 'mcp==2.*'],
  ['try:\n from mcp.server import MCPServer\nexcept:\n from mcp.server import FastMCP', 'mcp<3'],
  ['def add(a: int) -> int: ...', 'mcp<3'],
  ['from fastmcp import FastMCP', 'fastmcp'],
] as const)('%j needs %s', ([code, library]) => {
  expect(requirementsOf(code, ['httpx'])).toEqual([library, 'httpx']);
});
