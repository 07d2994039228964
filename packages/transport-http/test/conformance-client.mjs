// The client that the official conformance suite drives: it uses all that the server offers.
import { once } from 'node:events';
import { connect } from 'node:net';

if (process.env.TURNSTILE) {
  const turn = connect(process.env.TURNSTILE);
  await once(turn, 'data');
  turn.unref();
}
const { ExtensionManager } = await import('@toolyard/core');
const { streamableHttp } = await import('../dist/index.js');

const given = JSON.parse(process.env.MCP_CONFORMANCE_CONTEXT ?? '{}');
const oauth = {
  redirectUrl: 'http://localhost:3000/callback',
  // The suite expects this id. Nothing fetches it.
  clientMetadataUrl: 'https://conformance-test.local/client-metadata.json',
  authorize: async (url) => (await fetch(url, { redirect: 'manual' })).headers.get('location'),
};
const manager = new ExtensionManager({
  transports: [streamableHttp({ oauth })],
  environment: { CLIENT_SECRET: given.client_secret },
  handlers: {
    elicitation: ({ requestedSchema }) => ({ action: 'accept', content: sample(requestedSchema) }),
  },
});

/** Values for the required members of a schema that have no default. */
function sample({ properties = {}, required = [] } = {}) {
  const values = { string: 'text', number: 2, integer: 2, boolean: true };
  const names = required.filter((name) => properties[name]?.default === undefined);
  return Object.fromEntries(names.map((name) => [name, values[properties[name]?.type]]));
}

try {
  await manager.addExtension({
    type: 'streamable_http',
    name: 'suite',
    uri: process.argv.at(-1),
    startup_timeout: 240,
    client_id: given.client_id,
    client_secret_key: given.client_secret && 'CLIENT_SECRET',
  });
  const tools = await manager.listTools();
  const calls =
    given.toolCalls?.map(({ name, arguments: args }) => [`suite__${name}`, args]) ??
    tools.map((tool) => [tool.name, sample(tool.inputSchema)]);
  for (const [name, args] of calls) await manager.callTool(name, args);
  for (const { uri } of await manager.listResources()) await manager.readResource(uri);
  for (const { name } of await manager.listPrompts()) await manager.getPrompt(name);
} finally {
  await manager.close();
}
