import { readFileSync } from 'node:fs';
import { Ajv } from 'ajv';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { configJsonSchema } from '../test/json-schema.js';
import { formatConfig, parseConfig } from './index.js';

const stored = readFileSync(new URL('../test/stored/toolyard-1.yaml', import.meta.url), 'utf8');

test('reads a stored config of version 1, and writes it back the same', () => {
  const config = parseConfig(stored);
  expect(config.problems).toEqual([]);
  expect(config.extensions.map(({ name }) => name)).toEqual(['Build Notes', 'issues']);
  expect(formatConfig(config)).toBe(stored);
});

test('refuses a later version', () => {
  expect(() => parseConfig('version: 2\nextensions: {}')).toThrow(/version 2.*Upgrade/);
});

test('the published JSON Schema is current (renew it with vitest --update)', async () => {
  const text = `${JSON.stringify(configJsonSchema(), null, 2)}\n`;
  await expect(text).toMatchFileSnapshot('../toolyard.schema.json');
});

test('the JSON Schema accepts sound configs and finds wrong fields', () => {
  const isValid = new Ajv({ allowUnionTypes: true, strictTypes: false }).compile(
    configJsonSchema(),
  );
  const entry = (fields: object) => isValid({ extensions: { a: fields } });
  expect(isValid(parse(stored))).toBe(true);
  expect(entry({ type: 'builtin', timeout: null, display_name: null })).toBe(true);
  expect(entry({ type: 'websocket', args: 5 })).toBe(true);
  expect(entry({ cmd: 'a', args: 5 })).toBe(false);
  expect(entry({ type: 'stdio', cmd: 'a', timeout: 'soon' })).toBe(false);
  expect(entry({ cmd: 'a', container: { image: 'x', netwrok: true } })).toBe(false);
});
