import { expect, test } from 'vitest';
import { findMask } from './find-mask.js';

test.for([
  '***',
  'Bearer ***',
  '--token=***',
  'postgres://app:***@db/shop',
  'https://host.example/mcp/***',
  'https://host.example/?key=***&sig=***',
  'Server=db;Password=***;User=app',
  '${env:KEY:-***}',
  '{"password": ***}',
  'serve --key *** --secret ***',
  '/hooks/***',
])('%s is a mask', (text) => {
  expect(findMask({ args: ['-v', text] })?.path).toEqual(['args', '1']);
});

test.for([
  { args: ['**/*', '**', 'src/**/*.ts', '*/5 * * * *', '* * * * *', '****', 'pa***word'] },
  { args: ['***bold***', '***Note:*** read on', '*** DRAFT ***', '--include=docs/***'] },
  { args: ['--separator', '***', '--redact-with=***'], envs: { LOG_MASK: '***' } },
  { envs: { PROMPT: 'Be brief.\n\n***\n\nCite sources.' } },
  { description: 'Shows *** for a secret', tools: [{ description: '***' }] },
  { code: 'print("***")\nrow["password"] = "***"' },
])('%j has none', (config) => {
  expect(findMask(config)).toBeUndefined();
});

test('finds one in a program, and in a variable that is named like a field of prose', () => {
  expect(findMask({ code: 'h = {"Authorization": "Bearer ***"}' })?.path).toEqual(['code']);
  expect(findMask({ envs: { name: '***' } })?.message).toMatch(/^envs.name holds \*\*\*/);
  expect(findMask({ envs: { code: 'a ***' } })?.path).toEqual(['envs', 'code']);
});
