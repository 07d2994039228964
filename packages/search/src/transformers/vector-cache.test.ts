import { readFileSync } from 'node:fs';
import { memoryStore } from '@toolyard/core';
import { expect, test, vi } from 'vitest';
import { cachingVectors } from './vector-cache.js';

const byLength = async (text: string) => Float32Array.of(text.length, 0.25);

test('embeds a text once for each model', async () => {
  const store = memoryStore();
  const embed = vi.fn(byLength);
  for (const model of ['one', 'one', 'two']) {
    expect(await cachingVectors(embed, { model, store })('abc')).toEqual(Float32Array.of(3, 0.25));
  }
  expect(embed).toHaveBeenCalledTimes(2);
});

test('opens a stored vector of version 1, and leaves a later one alone', async () => {
  const sample = JSON.parse(
    readFileSync(new URL('../../test/stored/vector-v1.json', import.meta.url), 'utf8'),
  );
  const set = vi.fn();
  const holding = (value: unknown) => ({
    model: 'one',
    store: { ...memoryStore(), get: async () => value, set },
  });
  expect(await cachingVectors(byLength, holding(sample))('abc')).toEqual(Float32Array.of(1, -0.5));
  expect(await cachingVectors(byLength, holding({ ...sample, version: 2 }))('abc')).toEqual(
    Float32Array.of(3, 0.25),
  );
  expect(set).not.toHaveBeenCalled();
});
