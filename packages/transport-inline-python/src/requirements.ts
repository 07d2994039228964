const IMPORT =
  /^[ \t]*(?:from[ \t]+[\w.]+[ \t]+import[ \t]*(?:\([^)]*\)|[^#\n]*)|import[ \t]+[^#\n]*)/gm;

const IMPORTS_OF_1 = /\bmcp\.server\.fastmcp\b|\bmcp\.server\b[\s\S]*\b(?:FastMCP|fastmcp)\b/;
const IMPORTS_OF_2 = /\bmcp\.server\b[\s\S]*\b(?:MCPServer|mcpserver)\b|\bmcp_types\b/;
// The low-level `Server` is imported alike in both, but only 1 has decorators, and only 2 these.
const HANDLERS_OF_1 = /^[ \t]*@[\w.]+\.(?:list|call|read|get)_(?:tool|resource|prompt)s?\(/m;
const HANDLERS_OF_2 = /\bon_(?:list|call|read|get)_(?:tool|resource|prompt)s?\s*=/;

/** What uv must install for this code: its dependencies, and the MCP library that it is written for. */
export function requirementsOf(code: string, dependencies: readonly string[]): string[] {
  const imports = code.replace(/^\uFEFF/, '').match(IMPORT) ?? [];
  const imported = (pattern: RegExp) => imports.some((statement) => pattern.test(statement));

  // The separate `fastmcp` project chooses its own `mcp`.
  if (imported(/^\s*(?:from|import)\s+fastmcp\b/)) {
    const listed = dependencies.some((dependency) => /^fastmcp(?![\w.-])/i.test(dependency));
    return listed ? [...dependencies] : ['fastmcp', ...dependencies];
  }
  const [first, second] =
    imported(IMPORTS_OF_1) || imported(IMPORTS_OF_2)
      ? [imported(IMPORTS_OF_1), imported(IMPORTS_OF_2)]
      : [imported(/\bmcp\b/) && HANDLERS_OF_1.test(code), HANDLERS_OF_2.test(code)];
  // Code that suits either gets the newest that its dependencies allow.
  if (first === second) return ['mcp<3', ...dependencies];
  return [first ? 'mcp<2' : 'mcp==2.*', ...dependencies];
}
