import fc from 'fast-check';

type Any = fc.Arbitrary<unknown>;

/** Text that must reach the client wherever a server puts it as the text of a part. */
export const KEPT = 'nine pots';

const some = (...values: unknown[]): Any => fc.constantFrom(...values);
const junk = fc.oneof(
  some(null, null, '', 'true', 0, 1.5, -1, 1e21, true, false, [], {}, [null], ['a'], { a: null }),
  fc.jsonValue({ maxDepth: 1 }),
);
const mostly = (sound: Any, odd: Any = junk): Any =>
  fc.oneof({ arbitrary: sound, weight: 3 }, { arbitrary: odd, weight: 1 });
const list = (item: Any) => fc.array(item, { maxLength: 3 });

/** An object with the members of `always`, and those of `members` each sound, junk or absent. */
function sloppy(members: Record<string, Any>, always: Record<string, Any> = {}): Any {
  const entries = Object.entries(members).map(([key, sound]) => [key, mostly(sound)]);
  const model = { ...Object.fromEntries(entries), ...always };
  return fc.record(model, { requiredKeys: Object.keys(always), noNullPrototype: true });
}

const words = some('a', 'Two words', '\ud83d');
const uri = some('note://one', 'file:///a.txt');
const mimeType = some('image/png', 'text/plain');
const base64 = fc.oneof(
  fc.base64String(),
  some(
    'iVBORw0KGgo',
    'aGVs\nbG8=',
    '-_-_',
    'data:image/gif;base64,R0lGOD',
    '<svg/>',
    'a',
    'aa=a',
    'ša==',
  ),
);
const _meta = sloppy({
  progressToken: some(1, 't'),
  'io.modelcontextprotocol/related-task': sloppy({ taskId: words }),
  'io.modelcontextprotocol/serverInfo': sloppy({ name: words }),
});
const annotations = sloppy({
  audience: list(some('user', 'assistant', 'system')),
  priority: some(0, 0.5, 7),
  lastModified: some('2025-01-02T03:04:05Z', '2025-01-02T03:04:05', '2025-02-30T00:00:00Z'),
});
const icons = list(
  sloppy(
    { mimeType, sizes: list(some('48x48')), theme: some('dark', 'auto') },
    { src: mostly(uri, some(null, 7, 'a.png', 'data:image/svg+xml,<svg x="9%" é\ud83d/>')) },
  ),
);
const described = { title: words, description: words, icons, _meta };
const resource = { ...described, name: words, mimeType, size: some(7, '7'), annotations };
/** A URI that is text is passed on as it is, so junk here is of other types. */
const address = { uri: mostly(uri, some(null, 7, {})) };
const contents = sloppy({ mimeType, _meta, text: words, blob: base64 }, address);
const kind = (...types: string[]) => ({ type: some(...types) });

const keptPart = sloppy(
  { annotations, _meta },
  { ...kind('text', 'text', 'markdown'), text: some(KEPT) },
);
const part = fc.oneof(
  sloppy({ text: words, annotations, _meta }, kind('text')),
  sloppy({ data: base64, mimeType, annotations, _meta }, kind('image', 'audio', 'video')),
  sloppy({ resource: contents, annotations, _meta }, kind('resource')),
  sloppy(resource, { ...kind('resource_link'), ...address }),
  sloppy({ json: junk, text: words }, kind('json', 'tool_use', '')),
);

const property = mostly(
  some(
    ...[{ type: 'integer' }, { type: 'string' }, { type: ['string', 'null'] }, true, false],
    ...[{ format: 'date-time' }, { pattern: '^\\_' }, { pattern: '^a' }, { multipleOf: 0.01 }],
    ...[{ items: [{ type: 'string' }] }, { prefixItems: [{ type: 'string' }], items: false }],
    ...[{ $ref: '#/nowhere' }, { $ref: '#' }, { $id: 'urn:shed:a', type: 'string' }, { id: 'old' }],
    ...[{ nullable: true }, { type: 'float' }, { minimum: 0, exclusiveMinimum: true }],
    ...[{ type: 'string', 'x-mcp-header': 'Not valid' }, { required: true }, { enum: [] }],
  ),
);
const schema = sloppy(
  {
    $schema: some(
      ...['04', '07'].map((draft) => `http://json-schema.org/draft-${draft}/schema#`),
      'https://json-schema.org/draft/2020-12/schema',
    ),
    $id: some('urn:shed:a', 'Result'),
    properties: fc.dictionary(fc.constantFrom('n', 'at', 'toString'), property, { maxKeys: 2 }),
    required: some(['n'], []),
  },
  { type: mostly(some('object'), some('array', 'string', ['object', 'null'])) },
);
const datum = some(
  9,
  19.99,
  'a',
  null,
  '2025-01-02T03:04:05',
  '2025-01-02T03:04:05Z',
  ['a'],
  [1, 2],
);
const data = fc.dictionary(fc.constantFrom('n', 'at', 'constructor'), datum, {
  noNullPrototype: true,
});

const tool = sloppy(
  {
    ...described,
    annotations: sloppy({ title: words, readOnlyHint: some(true), openWorldHint: some(false) }),
    execution: sloppy({ taskSupport: some('optional') }),
  },
  {
    inputSchema: mostly(
      schema.map((given) => ({ ...Object(given), type: 'object' })),
      some(null, true, {}),
    ),
    outputSchema: mostly(schema),
  },
);
const toolResult = sloppy(
  { _meta, isError: some(false, true), structuredContent: data },
  { content: fc.tuple(list(mostly(part)), keptPart).map(([parts, kept]) => [...parts, kept]) },
);
const notice = fc.oneof(
  fc.record({
    method: some('notifications/progress'),
    params: sloppy({ progress: some(1), total: some(2), message: words, _meta }),
  }),
  fc.record({
    method: some('notifications/message'),
    params: sloppy({ level: some('error', 'WARN'), logger: words, data: junk, _meta }),
  }),
);
const visit = sloppy(
  { mode: some('url'), message: words, elicitationId: words },
  { url: mostly(uri, some(null)) },
);
const error = sloppy(
  {
    message: words,
    data: sloppy({
      elicitations: list(visit),
      requiredCapabilities: sloppy({
        elicitation: sloppy({ url: some({}) }),
        roots: sloppy({ listChanged: some(true) }),
      }),
    }),
  },
  { code: mostly(some(-32002, -32020, -32021, -32022, -32042, -32042, -32602, 404, 1.5)) },
);
const message = sloppy({
  role: some('user', 'assistant', 'system'),
  content: fc.oneof(part, list(part)),
});
const argument = sloppy({ name: words, title: words, description: words, required: some(true) });
const withFirst = (first: Any, others: Any) =>
  fc.tuple(first, list(others)).map((all) => all.flat());
const manyValues = Array.from({ length: 101 }, (_, index) => `${index}`);

/** All that one sloppy server says. It has the tool `odd`, the prompt `p` and the resource `note://one`. */
export const sloppyServer = fc.record({
  tools: fc.tuple(tool, tool).map(([one, two]) => [
    { ...Object(two), name: 'earlier' },
    { ...Object(one), name: 'odd' },
  ]),
  toolResult,
  notices: list(notice),
  error,
  results: fc.record({
    'resources/list': fc.record({
      resources: withFirst(
        fc.constant({ uri: 'note://one' }),
        sloppy(resource, { uri: some('file:///a.txt', null) }),
      ),
    }),
    'resources/templates/list': fc.record({
      resourceTemplates: list(sloppy(resource, { uriTemplate: some('page://{id}', null) })),
    }),
    'resources/read': sloppy(
      { _meta, ttlMs: some(5), cacheScope: some('public') },
      {
        contents: withFirst(
          sloppy({ mimeType, _meta, blob: some(null) }, { ...address, text: some(KEPT) }),
          contents,
        ),
      },
    ),
    'prompts/list': fc.record({
      prompts: fc.tuple(
        sloppy({ ...described, arguments: list(mostly(argument)) }, { name: some('p') }),
      ),
    }),
    'prompts/get': sloppy(
      { _meta, description: words },
      { messages: withFirst(sloppy({ role: some('user') }, { content: keptPart }), message) },
    ),
    'completion/complete': fc.record({
      completion: sloppy(
        { total: some(3), hasMore: some(true) },
        { values: mostly(list(junk), some(manyValues)) },
      ),
    }),
  }),
});
