import { writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { expect, onTestFinished, test } from 'vitest';
import { connect, overHttp, served } from './serve-project.js';

const sdk = (file: string) =>
  JSON.stringify(
    createRequire(import.meta.url).resolve(`@modelcontextprotocol/sdk/server/${file}`),
  );

/** A project whose one server says what it was told that its client can do. */
function telling(gateway: object = {}) {
  const made = served({});
  const script = join(made.folder, 'server.cjs');
  writeFileSync(
    script,
    `const server = new (require(${sdk('mcp.js')}).McpServer)({ name: 's', version: '1' });
    server.registerTool('told', {}, () => ({
      content: [{ type: 'text', text: Object.keys(server.server.getClientCapabilities()).sort().join() }],
    }));
    server.connect(new (require(${sdk('stdio.js')}).StdioServerTransport)());`,
  );
  made.write({
    extensions: { s: { type: 'stdio', cmd: process.execPath, args: [script] } },
    gateway,
  });
  return made;
}

test('on stdio a server is told what the client declared', async () => {
  const client = new Client({ name: 'test', version: '1.0.0' }, { capabilities: { sampling: {} } });
  await client.connect(new StdioClientTransport(telling().onStdio()));
  onTestFinished(() => client.close());
  expect((await client.callTool({ name: 's__told' })).content).toMatchObject([
    { text: 'sampling' },
  ]);
});

test.for([
  [undefined, 'elicitation,extensions,sampling'],
  [['elicitation'], 'elicitation'],
] as const)('on HTTP with the setting %j it is told %s', async ([client_capabilities, told]) => {
  const { text } = await connect(overHttp((await telling({ client_capabilities }).listen()).url));
  expect(await text('s__told')).toBe(told);
});
