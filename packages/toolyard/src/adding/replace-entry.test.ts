import { expect, test } from 'vitest';
import { inPlaceOf } from './replace-entry.js';

const program = { name: 'a', type: 'stdio', cmd: 'new' };
const old = { ...program, cmd: 'old', container: { image: 'node:22' }, sandbox: false };

test('a new program stays confined, and is not freed because the old one was', () => {
  expect(inPlaceOf(old, program)).toEqual({
    entry: { ...program, container: old.container },
    note: 'Kept from the old entry: container.',
    warning: 'Not kept from the old entry: sandbox.',
  });
});

test('a URL takes only the filters', () => {
  const remote = { name: 'a', type: 'streamable_http', uri: 'https://example.org' };
  expect(inPlaceOf({ ...old, enabled: false, excluded_tools: ['rm'] }, remote)).toMatchObject({
    entry: { ...remote, excluded_tools: ['rm'] },
    warning: 'Not kept from the old entry: container, sandbox, enabled.',
  });
});
