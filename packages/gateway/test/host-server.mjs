import { StdioServerTransport, serveStdio } from '@modelcontextprotocol/server/stdio';

/** Serves on stdio in one era alone: the first argument is `modern` or `legacy`. */
export async function hostServer(create) {
  if (process.argv[2] === 'modern') serveStdio(create, { legacy: 'reject' });
  else await create().connect(new StdioServerTransport());
}

export const text = (value) => ({ content: [{ type: 'text', text: String(value) }] });
