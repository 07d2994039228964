import { expect, test } from 'vitest';
import { oneOffEntry } from './one-off.js';

const url = 'http://127.0.0.1:9/mcp';

test.for([
  [{ header: ['A: b'] }, '--header needs --url'],
  [{ url, env: ['A=b'] }, '--env needs'],
  [{ url, command: ['node'] }, 'not both'],
  [{ url, config: ['toolyard.yaml'] }, 'Leave out --config'],
  [{ url: '' }, 'http or https'],
  [{ url: 'localhost:3000' }, 'http or https'],
  [{ url, header: ['Bearer planted'] }, /^(?!.*planted).*Name: value/],
  [{ url, header: ['A: b\r\nC: d'] }, 'one line'],
  [{ command: ['node'], env: ['=b'] }, 'NAME=value'],
])('%j is refused', async ([flags, message]) => {
  await expect(oneOffEntry(flags)).rejects.toThrow(message);
});

test('a variable without a value is passed on as a secret', async () => {
  expect(await oneOffEntry({ command: ['node'], env: ['KEY', 'A='] })).toMatchObject({
    envs: { A: '' },
    env_keys: ['KEY'],
  });
});
