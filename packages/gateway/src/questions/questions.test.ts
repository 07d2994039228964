import { ElicitRequestSchema } from '@modelcontextprotocol/sdk/types.js';
import { describe, expect, test } from 'vitest';
import { mcpSchema, REVISIONS, type Revision } from '../../../../test-support/mcp-schemas.js';
import type { Script, Wire } from '../../../../test-support/scripted-server.js';
import { rawClient, scripted } from '../../test/raw-peers.js';
import { CLIENT_CAPABILITIES } from './capabilities.js';
import { gatewayHandlers } from './handlers.js';

const MODERN = '2026-07-28';
const SCHEMAS = new Map(REVISIONS.map((revision) => [revision, mcpSchema(revision)]));
const ALL = { elicitation: { form: {}, url: {} }, sampling: { tools: {} }, roots: {} };
const handlers = gatewayHandlers({ capabilities: CLIENT_CAPABILITIES });
const text = (value: string) => ({ type: 'text', text: value });

/** Has a server put one question to a client, and checks what each of them gets against its schema. */
async function ask(
  [from, to]: readonly [Revision, Revision],
  method: string,
  params: Wire | null,
  answer: (params: Wire) => Wire,
  capabilities: Wire = ALL,
) {
  let got: Wire | undefined;
  let asked: Wire | undefined;
  const script: Script = async (message, server) => {
    if (message.method !== 'tools/call') return undefined;
    const result = message.params.inputResponses?.q;
    if (from !== MODERN) got = await server.ask(method, params);
    else if (result) got = { jsonrpc: '2.0', id: 1, result };
    else
      return { result: { resultType: 'input_required', inputRequests: { q: { method, params } } } };
    return { result: { content: [] } };
  };
  const client = rawClient(to, capabilities, (question) => {
    asked = question.params;
    return { result: answer(question.params), error: null };
  });
  client.serve((await scripted(from, script, { handlers })).manager);
  await client.greet();
  const response = await client.call();
  const { lines } = client;
  expect(lines.slice(1).flatMap((line) => SCHEMAS.get(to)?.(line, 'tools/call'))).toEqual([]);
  if (got && from !== MODERN) expect(SCHEMAS.get(from)?.(got, method)).toEqual([]);
  return { asked, got, response, lines, refusal: JSON.stringify(got?.error ?? response) };
}

const PAIRS = (['2025-11-25', MODERN] as const).flatMap((from) =>
  REVISIONS.map((to) => [from, to] as const),
);

describe.for(PAIRS)('from a server of %s to a client of %s', (pair) => {
  const [from, to] = pair;

  test('a form', async () => {
    const requestedSchema = {
      $defs: { Size: { type: 'string', enum: ['s', 'l'] } },
      properties: {
        name: { anyOf: [{ type: 'string', format: 'uuid' }, { type: 'null' }], default: null },
        age: { type: ['integer', 'null'], title: null },
        size: { $ref: '#/$defs/Size' },
        tone: { type: 'string', oneOf: [{ const: 'r', title: 'Red' }, { const: 'g' }] },
        tags: { type: 'array', items: { enum: ['a', 'b', 'c'] }, default: ['a'] },
        address: { type: 'object', properties: {} },
      },
      required: ['size', 'tags'],
    };
    const filled = { size: 's', tone: 'r' };
    const { asked, got, refusal } = await ask(
      pair,
      'elicitation/create',
      { mode: 'form', message: 'Who?', requestedSchema, url: null, _meta: null },
      ({ requestedSchema: { properties } }) => ({
        action: 'accept',
        content: {
          ...filled,
          name: null,
          ...(properties.tags ? { tags: ['a', 'c'] } : { tags_3: true }),
        },
      }),
    );
    if (to < '2025-06-18') return expect(refusal).toContain('has not declared the capability');
    ElicitRequestSchema.parse({ method: 'elicitation/create', params: asked });
    expect(got?.result).toEqual({ action: 'accept', content: { ...filled, tags: ['a', 'c'] } });
    expect(asked?.requestedSchema.properties.size).toEqual({ type: 'string', enum: ['s', 'l'] });
    expect(asked?.requestedSchema.properties.tone).toMatchObject(
      to === '2025-06-18' ? { enum: ['r', 'g'], enumNames: ['Red', 'g'] } : { oneOf: [{}, {}] },
    );
  });

  test('a URL', async () => {
    const id = from !== MODERN && { elicitationId: 'e1' };
    const { asked, got, refusal, lines } = await ask(
      pair,
      'elicitation/create',
      { mode: 'url', message: 'Connect', url: 'https://example.com/a b', ...id },
      () => ({ action: 'accept', content: null }),
    );
    if (to < '2025-11-25') return expect(refusal).toContain('elicitation.url');
    expect([asked?.url, got?.result]).toEqual(['https://example.com/a%20b', { action: 'accept' }]);
    expect(asked?.elicitationId === undefined).toBe(to === MODERN);
    if (from === MODERN && to !== MODERN)
      expect(lines.at(-2)?.params).toEqual({ elicitationId: asked?.elicitationId });
  });

  test('sampling', async () => {
    const messages = [
      { role: 'system', content: 'Be brief.' },
      { role: 'user', content: [{ ...text('One'), annotations: null }, text('Two')] },
    ];
    const { asked, got } = await ask(
      pair,
      'sampling/createMessage',
      { messages, maxTokens: 9, temperature: null, tools: null, modelPreferences: { hints: null } },
      () => ({ role: 'assistant', model: 'm', content: text('Three'), stopReason: null }),
    );
    expect(asked?.systemPrompt).toBe('Be brief.');
    expect(asked?.messages.flatMap(({ content }: Wire) => content)).toEqual([
      text('One'),
      text('Two'),
    ]);
    expect(got?.result).toEqual({ role: 'assistant', model: 'm', content: text('Three') });
  });
});

test.for<[string, Revision, string, Wire, Wire?]>([
  [
    'no audio part',
    '2024-11-05',
    'sampling/createMessage',
    {
      maxTokens: 1,
      messages: [{ role: 'user', content: { type: 'audio', data: '', mimeType: 'audio/wav' } }],
    },
  ],
  [
    'sampling.tools',
    '2025-06-18',
    'sampling/createMessage',
    { maxTokens: 1, messages: [], tools: [{ name: 'a', inputSchema: { type: 'object' } }] },
  ],
  ['maxTokens', MODERN, 'sampling/createMessage', { messages: [] }],
  ['no valid URL', '2025-11-25', 'elicitation/create', { mode: 'url', url: 'here' }],
  [
    'its field',
    '2025-11-25',
    'elicitation/create',
    { requestedSchema: { properties: { a: { type: 'object' } }, required: ['a'] } },
  ],
  ['has not declared', '2025-11-25', 'elicitation/create', {}, { elicitation: { url: {} } }],
])(
  'a question that cannot be put is refused, saying "%s"',
  async ([reason, to, method, params, own]) => {
    const { asked, refusal } = await ask(['2025-11-25', to], method, params, () => ({}), own);
    expect([asked, refusal]).toEqual([undefined, expect.stringContaining(reason)]);
  },
);

test.for(['2025-11-25', MODERN] as const)(
  'malformed questions of a %s server are repaired',
  async (from) => {
    const sloppy = {
      messages: [],
      maxTokens: '9',
      temperature: 'warm',
      stopSequences: 'END',
      includeContext: 'this_server',
      modelPreferences: { hints: ['small'], costPriority: 5 },
      metadata: [],
      _meta: [],
    };
    const sampled = { role: 'assistant', model: 'm', content: text('One') };
    const { asked } = await ask(
      [from, '2025-11-25'],
      'sampling/createMessage',
      sloppy,
      () => sampled,
    );
    expect(asked).toEqual({
      messages: [],
      maxTokens: 9,
      stopSequences: ['END'],
      modelPreferences: { hints: [{ name: 'small' }] },
    });

    const visit = { message: 'Connect', url: 'https://example.com/' };
    const sent = await ask([from, MODERN], 'elicitation/create', visit, () => ({
      action: 'accept',
    }));
    expect(sent.asked).toEqual({ mode: 'url', ...visit });
  },
);

test('a round that needs what the client lacks becomes the error for that', async () => {
  const { response } = await ask([MODERN, MODERN], 'roots/list', null, () => ({}), {});
  expect(response.error).toMatchObject({
    code: -32021,
    data: { requiredCapabilities: { roots: {} } },
  });
});

describe('a server that fails a call until a URL has been visited', () => {
  const visit = {
    mode: 'url',
    message: 'Connect',
    url: 'https://example.com/',
    elicitationId: 'e1',
  };

  async function call(revision: Revision, action = 'accept') {
    let visited = false;
    const error = { code: -32042, message: 'Connect first.', data: { elicitations: [visit] } };
    const { manager, servers } = await scripted(
      '2025-11-25',
      ({ method }) => {
        if (method !== 'tools/call') return undefined;
        return visited ? { result: { content: [text('done')] } } : { error };
      },
      { handlers },
    );
    const client = rawClient(revision, ALL, () => {
      visited = action === 'accept';
      return { result: { action } };
    });
    const other = rawClient('2025-11-25', ALL);
    for (const one of [client, other]) one.serve(manager);
    await Promise.all([client.greet(), other.greet()]);
    const response = await client.call();
    expect(
      client.lines.slice(1).flatMap((line) => SCHEMAS.get(revision)?.(line, 'tools/call')),
    ).toEqual([]);
    return { response, client, other, server: servers[0] };
  }

  test('asks a client of 2026-07-28 in a round', async () => {
    expect((await call(MODERN)).response.result.content).toEqual([text('done')]);
  });

  test('gives its error to one of 2025-11-25, and later tells only that one of the end', async () => {
    const { response, client, other, server } = await call('2025-11-25');
    expect(response.error.data).toEqual({ elicitations: [visit] });
    const notice = {
      jsonrpc: '2.0',
      method: 'notifications/elicitation/complete',
      params: { elicitationId: 'e1' },
    };
    server?.write(notice);
    await expect.poll(() => client.lines.at(-1)).toEqual(notice);
    await other.request('ping');
    expect(other.lines).toHaveLength(2);
  });

  test.for([
    ['2025-06-18', 'accept'],
    [MODERN, 'decline'],
  ] as const)(
    'shows the URL to one of %s that cannot be sent there',
    async ([revision, action]) => {
      const { response } = await call(revision, action);
      expect(response.error.message).toContain(visit.url);
    },
  );
});
