import { type Config, parseConfig } from '@toolyard/config';
import { isJsonObject } from '@toolyard/core';
import { Ajv } from 'ajv';
import { expect, expectTypeOf, test } from 'vitest';
import { configJsonSchema } from '../../test/json-schema.js';
import { sectionProblems } from '../wiring/check-sections.js';
import { ROWS, type SectionName } from './table.js';

const schema = await configJsonSchema();
const isValid = new Ajv({ allowUnionTypes: true, strictTypes: false }).compile(schema);

test('each row has the name of its statement, and each section of the reader has a row', async () => {
  for (const [name, row] of ROWS) expect((await row.load()).name).toBe(name);
  type Parent<Name> = Name extends `${infer Key}.${string}` ? Key : Name;
  expectTypeOf<keyof Config['sections']>().toExtend<Parent<SectionName>>();
});

test('the published JSON Schema is current (renew it with vitest --update)', async () => {
  const text = `${JSON.stringify(schema, null, 2)}\n`;
  await expect(text).toMatchFileSnapshot('../../../config/toolyard.schema.json');
});

test('the JSON Schema describes every field of every section', () => {
  const bare = (node: unknown): string[] => {
    if (typeof node !== 'object' || node === null) return [];
    const fields = isJsonObject(node) && isJsonObject(node.properties) ? node.properties : {};
    const own = Object.entries(fields).filter(([, field]) => !Object(field).description);
    return [...own.map(([name]) => name), ...Object.values(node).flatMap(bare)];
  };
  expect(bare({ ...schema, definitions: undefined })).toEqual([]);
});

test.for([
  [{ transports: 'a' }, true],
  [{ transports: ['a', { package: 'b', options: 1 }] }, true],
  [{ transports: [{ pakage: 'b' }] }, false],
  [{ guards: { env: false, malware: true, access: { pin: 'strict', roles: { a: null } } } }, true],
  [{ guards: { env: { block: 'A', strict: null }, access: false } }, true],
  [{ guards: { acess: {} } }, false],
  [{ guards: { malware: { timeout: 601 } } }, false],
  [{ policy: null, telemetry: null, guards: null }, true],
  [{ policy: { retry: true, quotas: { per: 'caller', rate: 1, window: null } } }, true],
  [{ policy: { quotas: [{ per: ['tool'], concurrency: 1 }], fallbacks: { a: 'b' } } }, true],
  [{ shaping: { a__b: { name: 'c', fixed: { d: [1] }, hide: 'e' }, a__f: null } }, true],
  [{ shaping: { a__b: { name: 'c d' } } }, false],
  [{ policy: { retyr: true } }, false],
  [{ policy: { quotas: { per: 'user', rate: 1 } } }, false],
  [{ policy: { retry: { delay: '1s' } } }, false],
  [
    { plugins: { scan: 'a', registry: ['http://localhost/a', { url: 'http://localhost/b' }] } },
    true,
  ],
  [{ plugins: { scan_interval: 'soon' } }, false],
  [{ plugins: { rollouts: { 'a.b': { share: 2 } } } }, false],
  [{ container: { image: 'a', mounts: ['/a'] } }, true],
  [{ container: { image: 'a', netwrok: true } }, false],
  [{ gateway: { tokens: [{ token_env: 'A', caller: 'a', roles: null }], limits: {} } }, true],
  [{ gateway: { tokens: [{ token_env: 'A' }] } }, false],
  [{ search: { substitutes: false } }, true],
  [{ search: { substitutes: 'on' } }, false],
  [{ model: { base_url: 'http://localhost/v1', name: 'a' } }, true],
  [{ model: { name: 'a' } }, false],
  [{ store: { redis: '${env:UNSET}' } }, true],
  [{ store: { redis: 'a', prefx: 'b' } }, false],
  [{ code_mode: { cpu_time: 0.5, memory_mb: 128, calls: null } }, true],
  [{ code_mode: { memory_mb: 2048 } }, false],
  [{ telemetry: { logs: 'loud' } }, false],
] as const)('the editor and the check agree on %j', async ([config, sound]) => {
  const problems = await sectionProblems(parseConfig(config), {});
  expect({ editor: isValid(config), problems: problems.length }).toEqual({
    editor: sound,
    problems: sound ? 0 : 1,
  });
});
