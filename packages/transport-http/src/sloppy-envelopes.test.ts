import { expect, test } from 'vitest';
import { connect, sendJson, serve, textOf } from '../test/loopback.js';

test('a server that writes every member of a response, or an odd error, is understood', async () => {
  const results: Record<string, object> = {
    initialize: { protocolVersion: '2025-06-18', capabilities: { tools: {} } },
    'tools/list': { tools: [{ name: 't', inputSchema: null }], nextCursor: null },
    'tools/call': { content: [{ type: 'text', text: 'nine' }], isError: null },
  };
  const { uri } = await serve(({ request, response, body }) => {
    if (request.method !== 'POST') return response.writeHead(405).end();
    const { id, method, params } = JSON.parse(body);
    if (id === undefined) return response.writeHead(202).end();
    const error = results[method] ? (params.arguments?.error ?? null) : 'No such method';
    const result = error ? null : results[method];
    sendJson(response, 200, { jsonrpc: '2.0', id, method: null, params: null, result, error });
  });
  const manager = await connect({ uri });
  expect(textOf(await manager.callTool('web__t', {}))).toBe('nine');
  for (const error of ['shut', { code: '-32000', message: 'shut' }, { message: 'shut' }])
    await expect(manager.callTool('web__t', { error })).rejects.toThrow(/error -32\d+: shut/);
});
