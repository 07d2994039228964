import { fileURLToPath } from 'node:url';
import { expect, test } from 'vitest';
import { daemonProject } from './daemon-project.js';
import { INSPECTED, inspecting, STEERING } from './inspected.js';
import { isAlive, project } from './project.js';

const EVERYTHING = fileURLToPath(
  import.meta.resolve('@modelcontextprotocol/server-everything/dist/index.js'),
);
const asking = (...questions: object[]) => `questions=${JSON.stringify(questions)}`;
const form = (message: string) => ({
  message,
  requestedSchema: {
    type: 'object',
    properties: { age: { type: 'integer', minimum: 18 } },
    required: ['age'],
  },
});

test("tables fit the terminal, and a server's text and bytes do not steer it", async (context) => {
  const { inTerminal } = inspecting();
  async function shown(...args: string[]): Promise<string> {
    const terminal = inTerminal(context, ...args);
    const { status, text } = await terminal.ended;
    expect([status, terminal.raw()]).toEqual([0, expect.not.stringMatching(STEERING)]);
    return text.replace(/.*\r/g, '');
  }
  const list = await shown('list', 'a');
  expect(list).toMatch(/^TOOL {2,}DESCRIPTION\na__ask {2,}ask.*…\n.*\nEXTENSION {2,}TYPE/s);
  const help = await shown('describe', 'a__launch');
  expect(help).toMatch(/and so\n {2}on|on\n {2}and|and\n {2}so/);
  for (const line of `${list}${help}`.split('\n')) expect(line.length).toBeLessThanOrEqual(100);
  expect(await shown('read', 'memo://text', '--json')).toContain('\\u009b2J\\u202e');
  expect(await shown('read', 'memo://bytes')).toMatch(/image\/png, 7 bytes.*\nAdd --save FOLDER/);
});

test('progress is a bar, and Ctrl-C cancels the call and stops the server', async (context) => {
  const { write, server, inTerminal, starts } = project();
  write({ extensions: { a: server('a') } });
  const terminal = inTerminal(context, 'call', 'a__wait', 'ms=600000');
  await expect.poll(terminal.plain).toContain(`${'█'.repeat(10)}${'░'.repeat(10)} 1/2`);
  terminal.type('\x03');
  expect((await terminal.ended).status).toBe(130);
  expect(terminal.raw()).toMatch(/1\/2.*\[2K.*Interrupted/s);
  expect(starts('a').map(isAlive)).toEqual([false]);
});

test('--timeout holds on a terminal', async (context) => {
  const { write, server, inTerminal, starts } = project();
  write({ extensions: { a: server('a') } });
  const terminal = inTerminal(context, 'call', 'a__wait', 'ms=600000', '--timeout', '0.2');
  expect(await terminal.ended).toEqual({ status: 1, text: expect.stringContaining('(TIMEOUT)') });
  expect(starts('a').filter(isAlive)).toEqual([]);
});

test.for(['2025-11-25', '2026-07-28'])(
  'the questions of a %s server come one at a time',
  async (REVISION, context) => {
    const { inTerminal } = inspecting(['a'], { envs: { REVISION } });
    const visit = { mode: 'url', message: 'Pay', url: 'https://bank.example@exаmple.com/pay' };
    const questions = asking(form('First\x1b[2J'), form('Second'), visit);
    const terminal = inTerminal(context, 'call', 'a__ask', questions);
    await terminal.answer(/"a" asks:\n│ First\nFill in the form\?/, 'y');
    await terminal.answer(/age \(integer, required, at least 18\)\n> $/, '7');
    await terminal.answer(/must be >= 18.\n> $/, '42');
    expect(terminal.plain()).not.toContain('Second');
    await terminal.answer(/age: 42\nSend them\?/, 'y');
    await terminal.answer(/Second\nFill in the form\?/, 'y');
    await terminal.answer(/\n> $/, '\x04');
    await terminal.answer(/visit xn--exmple-4nf.com, .*Done\?/s, 'd');
    const { status, text } = await terminal.ended;
    expect([status, JSON.parse(text.slice(text.lastIndexOf('[{')))]).toEqual([
      0,
      [{ action: 'accept', content: { age: 42 } }, { action: 'cancel' }, { action: 'decline' }],
    ]);
    expect(terminal.raw()).not.toMatch(STEERING);
    expect(text).not.toContain('overdrawn');
  },
);

test('keys that were typed before a question do not answer it', async (context) => {
  const config = { guards: { access: { tools: { ask: ['a__launch'] } } } };
  const terminal = inspecting(['a'], { config }).inTerminal(context, 'call', 'a__launch');
  terminal.type('y\ry');
  await terminal.answer('Call a__launch with {}? [y/N]', '');
  expect(await terminal.ended).toEqual({ status: 1, text: expect.stringContaining('FORBIDDEN') });
});

test('Ctrl-C at a form ends the command', async (context) => {
  const { inTerminal, starts } = inspecting();
  const terminal = inTerminal(context, 'call', 'a__ask', asking(form('Well?')));
  await terminal.answer('Fill in the form?', '\x03');
  expect([(await terminal.ended).status, starts('a').map(isAlive)]).toEqual([130, [false]]);
});

test('the form of the everything server is filled in with its defaults', async (context) => {
  const line = ['call', 'trigger-elicitation-request', '--', process.execPath, EVERYTHING];
  const terminal = project().inTerminal(context, ...line);
  await terminal.answer('Fill in the form?', 'y');
  await terminal.answer(/required\)\n.*\n> $/, 'u1');
  for (let field = 1; field < 13; field++) await terminal.answer(/\)\n.*> $/s, '');
  await terminal.answer('Send them?', 'y');
  expect((await terminal.ended).text).toMatch(/"action": "accept".*"integer": 42.*"name": "u1"/s);
});

test('through the daemon, one server describes, reads and asks', async (context) => {
  const { write, server, run, inTerminal, starts } = daemonProject();
  write({ extensions: { a: server('a', { args: [INSPECTED] }) } });
  await run(['daemon', 'start']);
  expect((await run(['describe', 'a__launch'])).stdout).toContain('toolyard call a__launch');
  expect((await run(['read', 'memo://text'])).stdout).toMatch(/^of nobody/);
  const terminal = inTerminal(context, 'call', 'a__ask', asking({ message: 'Go on?' }));
  await terminal.answer(/Go on\?\nAccept\?/, 'y');
  expect((await terminal.ended).text).toContain('[{"action":"accept","content":{}}]');
  expect(starts('a')).toHaveLength(1);
});
