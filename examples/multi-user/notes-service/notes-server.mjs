// An MCP server that keeps notes for each account. It knows nothing of Toolyard or of the app.
import { Readable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import { createMcpHandler, fromJsonSchema, McpServer } from '@modelcontextprotocol/server';

const METADATA_PATH = '/.well-known/oauth-protected-resource/mcp';
const MAX_NOTES = 100;

const noteSchema = fromJsonSchema({
  type: 'object',
  properties: { text: { type: 'string', minLength: 1, maxLength: 200 } },
  required: ['text'],
});

/** `accountOf(token)` gives the account that an access token is good for, if any. */
export function notesServer({ uri, issuer, accountOf }) {
  const byAccount = new Map();
  const mcp = createMcpHandler(({ authInfo }) => toolsFor(authInfo.extra.account, byAccount));

  return async (request, response) => {
    if (request.url === METADATA_PATH) {
      const metadata = {
        resource: uri,
        authorization_servers: [issuer],
        scopes_supported: ['notes'],
      };
      response.writeHead(200, { 'content-type': 'application/json' });
      return response.end(JSON.stringify(metadata));
    }
    const token = /^Bearer (\S+)$/.exec(request.headers.authorization ?? '')?.[1];
    const account = token && (await accountOf(token));
    if (!account) {
      const challenge = `Bearer resource_metadata="${new URL(METADATA_PATH, uri)}"`;
      return response.writeHead(401, { 'www-authenticate': challenge }).end();
    }
    const { method, headers } = request;
    const body = method === 'POST' ? Readable.toWeb(request) : undefined;
    const answer = await mcp.fetch(new Request(uri, { method, headers, body, duplex: 'half' }), {
      authInfo: { token, scopes: ['notes'], extra: { account } },
    });
    response.writeHead(answer.status, Object.fromEntries(answer.headers));
    await pipeline(answer.body ?? [], response);
  };
}

function toolsFor(account, byAccount) {
  const capabilities = { tools: { listChanged: false } };
  const server = new McpServer({ name: 'notes', version: '1.0.0' }, { capabilities });
  const notes = () => byAccount.get(account) ?? [];
  const listed = () => {
    const structuredContent = { account, notes: notes() };
    return {
      content: [{ type: 'text', text: JSON.stringify(structuredContent) }],
      structuredContent,
    };
  };
  server.registerTool('list', { description: 'Lists your notes.' }, listed);
  server.registerTool(
    'add',
    { description: 'Adds a note.', inputSchema: noteSchema },
    ({ text }) => {
      if (notes().length >= MAX_NOTES) throw new Error(`An account holds ${MAX_NOTES} notes.`);
      byAccount.set(account, [...notes(), text]);
      return listed();
    },
  );
  return server;
}
