import { fileURLToPath } from 'node:url';
import { anthropicTools, geminiTools, openaiTools } from '@toolyard/models';
import { createToolyard, defineConfig } from 'toolyard';
import { expect, test } from 'vitest';
import { startServer } from '../../transport-openapi/test/api.js';

test('an openapi entry with a recursive schema is offered to each provider, and called', async () => {
  const { origin, received } = await startServer();
  const spec = fileURLToPath(new URL('../../transport-openapi/test/folders.yaml', import.meta.url));
  const config = defineConfig({
    extensions: {
      files: { type: 'openapi', spec, uri: origin, credentials: { key: '${env:KEY}' } },
    },
  });
  await using manager = await createToolyard({ config, environment: { KEY: 'key-1234' } });
  for (const adapt of [openaiTools, anthropicTools, geminiTools])
    expect(JSON.stringify((await adapt(manager)).tools)).toContain('"children"');
  await manager.callTool('files__save', { id: 'a b', name: 'top', children: [{ name: 'inner' }] });
  expect(received).toMatchObject([
    { method: 'PUT', url: '/folders/a%20b', headers: { 'x-key': 'key-1234' } },
  ]);
});
