import { expect, test } from 'vitest';
import { readCommand } from './index.js';

test('each program comes with its usual name, its arguments and what is set around it', async () => {
  const script = 'cd app && B=2 NPM.CMD x --registry r tool -- --port 1';
  const { invocations, assigned, unread } = await readCommand(['env', 'A=1', 'bash', '-c', script]);
  expect(invocations.map(({ program, known }) => [program, known])).toEqual([
    ['env', true],
    ['sh', true],
    ['npm exec', true],
    ['tool', false],
  ]);
  expect(invocations[2]).toMatchObject({
    flags: new Map([['--registry', ['r']]]),
    operands: ['tool', '--port', '1'],
    env: { A: '1', B: '2' },
    folders: ['app'],
  });
  expect([assigned, unread]).toEqual([['A', 'B'], []]);
});

test.for([
  ['volta|run|--env|A=1|--env=A=2|--env|B=1|node', 'volta|run|--env|B=1|node'],
  ['dotenv|-v|A=1|--|node', 'dotenv|--|node'],
  ['sudo|A=1|-u|me|B=1|node', 'sudo|-u|me|B=1|node'],
  ['env|-S|A=1|node', 'env|-S||node'],
  ['env|-iSA=1 B=1|node', 'env|-iS B=1|node'],
  ['eval|A=1|node', 'eval|node'],
  ['wsl|A=1|node|&&|A=2 B', 'wsl|A=1|node|&&|A=2 B'],
  ['sh|-c|A=1  node "$B" # A=2', 'sh|-c|  node "$B" # A=2'],
  ['sh|-c|sh -c "A=$B node"', "sh|-c|sh -c ' node'"],
  ['sh|-c|sh -c "A=1 node \\$B"', "sh|-c|sh -c ' node $B'"],
  ['sh|-c|sh -c "A=1 node $B"', 'sh|-c|sh -c "A=1 node $B"'],
  ['sh|-c|declare -x A=1; A=2 && b', 'sh|-c|:; : && b'],
  ['dotenv|-ov|A=1|node', 'dotenv|-ov|A=1|node'],
])('A is cut out of %s, where that is safe', async ([command = '', expected]) => {
  const reading = await readCommand(command.split('|'));
  expect(reading.assigned).toContain('A');
  expect(reading.without(['A']).join('|')).toBe(expected);
});

test.for([
  [['sh', '-c', 'a; $RUNNER b'], /works out/, '$RUNNER b'],
  [['sh', '-c', 'a "b'], /in full/, 'a "b'],
  [[...Array(33).fill('nohup'), 'a', 'b'], /too nested/, 'a b'],
  [['sudo', ...Array(33).fill(['--odd', 'v']).flat(), 'a'], /too long/, 'v a'],
] as [string[], RegExp, string][])('says what it cannot read: %#', async ([command, why, text]) => {
  expect((await readCommand(command)).unread).toEqual([
    { reason: expect.stringMatching(why), text: expect.stringContaining(text) },
  ]);
});
