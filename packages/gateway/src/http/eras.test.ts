import { META, MODERN_REVISION } from '@toolyard/mcp/protocol';
import { expect, test } from 'vitest';
import { Eras } from './eras.js';
import { HttpError } from './http-error.js';

const ENVELOPE = { [META.protocolVersion]: MODERN_REVISION, [META.clientCapabilities]: {} };
const METAS = [
  undefined,
  {},
  null,
  [],
  { progressToken: 'a' },
  { progressToken: 1.5 },
  { 'io.modelcontextprotocol/related-task': { taskId: 'a' } },
  { 'io.modelcontextprotocol/related-task': { taskId: 1 } },
  ENVELOPE,
  { ...ENVELOPE, progressToken: 2 ** 60, traceparent: 'a' },
  { ...ENVELOPE, progressToken: {} },
  { ...ENVELOPE, [META.logLevel]: 'loud' },
  { ...ENVELOPE, [META.protocolVersion]: '2025-11-25' },
  { ...ENVELOPE, [META.clientCapabilities]: { experimental: { a: { b: null } } } },
  { ...ENVELOPE, [META.clientCapabilities]: { experimental: { a: { b: Infinity } } } },
  { [META.protocolVersion]: MODERN_REVISION },
];
const CHANGES = [
  {},
  { id: 2 ** 60 },
  { id: 1.5 },
  { id: undefined, extra: 1 },
  { jsonrpc: '1.0' },
  { method: 'initialize' },
  { method: 1 },
  { params: [] },
  { extra: 1 },
];

function verdictOf(eras: Eras, headers: Record<string, string | undefined>, body: unknown) {
  try {
    return eras.of({ headers }, body, 200);
  } catch (error) {
    if (!(error instanceof HttpError)) throw error;
    return error.message;
  }
}

test('judges a request the same whatever it has accepted before', () => {
  const cases = [undefined, '', '2025-11-25', MODERN_REVISION].flatMap((revision) =>
    [undefined, 'tools/call', 'ping'].flatMap((method) =>
      METAS.flatMap((_meta) =>
        CHANGES.map((change) => ({
          headers: { 'mcp-protocol-version': revision, 'mcp-method': method },
          body: { jsonrpc: '2.0', id: 1, method: 'tools/call', params: { _meta }, ...change },
        })),
      ),
    ),
  );
  const first = cases.map(({ headers, body }) => verdictOf(new Eras(), headers, body));
  expect(first).toEqual(expect.arrayContaining(['legacy', 'modern']));
  const eras = new Eras();
  for (let pass = 0; pass < 2; pass++)
    expect(cases.map(({ headers, body }) => verdictOf(eras, headers, body))).toEqual(first);
});
