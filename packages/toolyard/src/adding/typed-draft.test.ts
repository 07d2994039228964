import { resolve } from 'node:path';
import { expect, test } from 'vitest';
import { commandDraft } from './typed-draft.js';

test("a relative path in a flag or a variable still means this folder from another folder's config", () => {
  const words = ['DB=./db', 'node', './server.js', '--data=../data', '--tag=a.b', 'x=./y'];
  const { command, envs } = commandDraft('a', words, '/elsewhere/toolyard.yaml');
  expect([envs.get('DB'), ...command].flat(2)).toEqual([
    resolve('db'),
    'node',
    resolve('server.js'),
    `--data=${resolve('../data')}`,
    '--tag=a.b',
    'x=./y',
  ]);
});
