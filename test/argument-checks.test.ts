import type { JsonObject } from '@toolyard/core';
import { openaiTools } from '@toolyard/models';
import { langchainTools } from '@toolyard/models/langchain';
import { validation } from '@toolyard/policy';
import { searchFromConfig } from '@toolyard/search';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { managerOf, tool } from '../packages/search/test/manager-of.js';

// Otherwise Ajv is loaded once for the whole file, and no test could see that fail.
vi.mock('../packages/sdk/src/lazy-import.js', () => ({ lazyImport: (load) => load }));

const DRAFT_04 = 'http://json-schema.org/draft-04/schema#';
const DRAFT_07 = 'http://json-schema.org/draft-07/schema#';
const DRAFT_2019 = 'https://json-schema.org/draft/2019-09/schema';
const DRAFT_2020 = 'https://json-schema.org/draft/2020-12/schema';
const PASSES = 'passes';

const of = (p: JsonObject, more = {}) => ({ type: 'object', properties: { p }, ...more });
const weather = (inputSchema: JsonObject) => [tool('t', 'Gives the weather', { inputSchema })];

/** Each opens a tool with the schema, and gives what says `PASSES` or why arguments do not. */
const JUDGES = {
  async policy(schema: JsonObject) {
    const manager = await managerOf({ x: weather(schema) }, { middleware: [validation()] });
    return (args: JsonObject) => manager.callTool('x__t', args).then(() => PASSES, String);
  },
  async models(schema: JsonObject) {
    const { run } = await openaiTools(await managerOf({ x: weather(schema) }));
    return async (args: JsonObject) => {
      const call = { id: 'c', function: { name: 'x__t', arguments: JSON.stringify(args) } };
      return verdictOf((await run({ tool_calls: [call] }))[0]?.content);
    };
  },
  async LangChain(schema: JsonObject) {
    const [only] = await langchainTools(await managerOf({ x: weather(schema) }));
    return async (args: JsonObject) => verdictOf(await only?.invoke(args));
  },
  async search(schema: JsonObject) {
    const manager = await managerOf(
      { down: weather({ type: 'object' }), x: weather(schema) },
      { middleware: searchFromConfig(undefined).middleware },
    );
    await manager.disableExtension('down');
    return (args: JsonObject) =>
      manager
        .callTool('down__t', args)
        .catch(({ details }) => (details?.suggestions?.includes('x__t') ? PASSES : 'left out'));
  },
};
const verdictOf = (text: unknown) => (String(text).includes('"extension":"x"') ? PASSES : text);

const tuple = { type: 'array', items: [{ type: 'string' }] };
const positive = { type: 'number', minimum: 0, exclusiveMinimum: true };
const withMode = { properties: { p: { type: 'string' }, mode: { default: 'a' } } };

/** A name, a schema, a value of `p` that passes, one that does not, and what is said of that. */
const CASES: [string, JsonObject, unknown, unknown, string][] = [
  ['cents', of({ multipleOf: 0.01 }), 19.99, 19.995, 'p must be multiple of 0.01'],
  ['a needless escape', of({ type: 'string', pattern: '^a\\:' }), 'a:', 'a', 'p must match'],
  ['a Unicode class', of({ pattern: '^\\p{L}$' }), 'é', '1', 'p must match'],
  ['a character beyond 16 bits', of({ pattern: '^.$' }), '😀', 'ab', 'p must match'],
  ['a format', of({ type: 'string', format: 'date' }), 'soon', {}, 'p must be string'],
  ['an enum', of({ enum: ['a'] }), 'a', 'b', 'p must be one of ["a"]'],
  [
    'a missing member',
    of({ required: ['constructor'] }),
    { constructor: 1 },
    {},
    'p.constructor is required',
  ],
  ['a tuple with no dialect', of(tuple), ['a'], [{}], 'p[0] must be string'],
  ['a tuple of 2019-09', of(tuple, { $schema: DRAFT_2019 }), ['a'], [{}], 'p[0] must be string'],
  [
    'an old tuple in 2020-12',
    of(tuple, { $schema: DRAFT_2020 }),
    ['a'],
    [{}],
    'p[0] must be string',
  ],
  ['a bound of draft 4', of(positive, { $schema: DRAFT_04, id: 'urn:a:b' }), 1, 0, 'p must be > 0'],
  [
    'a keyword beside $ref in draft-07',
    of(
      { $ref: '#/definitions/n', minimum: 5 },
      { $schema: DRAFT_07, definitions: { n: { type: 'number' } } },
    ),
    1,
    'a',
    'p must be number',
  ],
  ['a required default', of({}, { ...withMode, required: ['mode'] }), 'a', {}, 'p must be string'],
  ['$async', of({ type: 'string' }, { $async: true }), 'a', {}, 'p must be string'],
];

describe.each(Object.entries(JUDGES))('%s', (name, open) => {
  test.each(CASES)('judges %s', async (_, schema, good, bad, problem) => {
    const judge = await open(schema);
    expect(await judge({ p: good })).toBe(PASSES);
    expect(await judge({ p: bad })).toContain(name === 'search' ? 'left out' : problem);
  });

  test('stops a pattern that would take years', async () => {
    const judge = await open(of({ type: 'string', pattern: '^(a+)+$' }));
    expect(await judge({ p: `${'a'.repeat(80)}!` })).toContain(
      name === 'search' ? 'left out' : 'the value cannot be checked',
    );
    expect(await judge({ p: 'aaa' })).toBe(PASSES);
  });

  test('checks again once Ajv, which failed to load, is back', async () => {
    const judge = await open(of({ type: 'string' }));
    const ajv = '../packages/sdk/node_modules/ajv/dist/2020.js';
    vi.doMock(ajv, () => Promise.reject(new Error('EMFILE')));
    onTestFinished(() => vi.doUnmock(ajv));
    expect(await judge({ p: 'a' })).toContain(
      name === 'search' ? 'left out' : 'could not be loaded',
    );
    vi.doUnmock(ajv);
    expect(await judge({ p: 'a' })).toBe(PASSES);
    expect(await judge({ p: {} })).not.toBe(PASSES);
  });
});
