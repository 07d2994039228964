import { readFileSync } from 'node:fs';
import { Ajv } from 'ajv';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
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

test('keeps the further sections that a host names, and no others', () => {
  const source = { extensions: {}, audit: { required: true }, policy: {} };
  expect(parseConfig(source).sections).toEqual({ policy: {} });
  expect(parseConfig(source, { sections: ['audit'] }).sections).toEqual({
    audit: { required: true },
    policy: {},
  });
});

test('the JSON Schema accepts sound configs and finds wrong fields', () => {
  const isValid = new Ajv({ allowUnionTypes: true, strictTypes: false }).compile(
    JSON.parse(readFileSync(new URL('../toolyard.schema.json', import.meta.url), 'utf8')),
  );
  const entry = (fields: object) => isValid({ extensions: { a: fields } });
  expect(isValid(parse(stored))).toBe(true);
  expect(entry({ type: 'builtin', timeout: null, display_name: null })).toBe(true);
  expect(entry({ type: 'websocket', args: 5 })).toBe(true);
  expect(entry({ cmd: 'a', args: 5 })).toBe(false);
  expect(entry({ type: 'stdio', cmd: 'a', timeout: 'soon' })).toBe(false);
  expect(entry({ cmd: 'a', container: { image: 'x', netwrok: true } })).toBe(false);
});
