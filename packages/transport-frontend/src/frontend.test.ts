import { ExtensionManager, type ManagerOptions, ToolyardError } from '@toolyard/core';
import { setExactNumber } from '@toolyard/core/json';
import { expect, onTestFinished, test, vi } from 'vitest';
import { connectFrontend, type FrontendTools } from './client/index.js';
import { type AttachOptions, frontend, frontendBridge } from './index.js';

const pick = { name: 'pick', description: 'From the config', inputSchema: { type: 'object' } };
const entry = { type: 'frontend', name: 'File Picker', tools: [pick], instructions: 'Ask first.' };
const declared = (run: () => unknown = () => 'ok') => ({ description: 'From the UI', run });

async function setUp(waitMs = 20_000, options?: ManagerOptions) {
  const bridge = frontendBridge({ waitMs });
  const manager = new ExtensionManager({ ...options, transports: [frontend({ bridge })] });
  onTestFinished(() => manager.close());
  await manager.addExtension(entry);
  function openUi(tools: FrontendTools, attach?: AttachOptions) {
    const { port1, port2: port } = new MessageChannel();
    onTestFinished(() => port.close());
    const onError = vi.fn();
    const client = connectFrontend(port, { extension: 'filepicker', tools, onError });
    return { client, port, onError, detach: bridge.attach(port1, attach) };
  }
  const names = async () => (await manager.listTools()).map((tool) => tool.name);
  const text = async (...call: Parameters<typeof manager.callTool>) =>
    (await manager.callTool(...call)).content[0]?.text;
  return { bridge, manager, openUi, names, text };
}

test('without a bridge an entry is refused, saying that a UI must answer', async () => {
  await using manager = new ExtensionManager({ transports: [frontend()] });
  await expect(manager.addExtension(entry)).rejects.toMatchObject({
    code: 'CONFIG_INVALID',
    message: expect.stringContaining('a UI must answer these tools'),
  });
});

test("the config's tools are listed bare with no UI, and a call waits for one", async () => {
  const { manager, openUi, names } = await setUp();
  expect(await names()).toEqual(['pick']);
  expect(await manager.listInstructions()).toMatchObject([{ instructions: 'Ask first.' }]);
  const result = manager.callTool('pick', { title: 'a' });
  openUi({ pick: ({ title }) => ({ path: `/${title}` }) });
  expect((await result).structuredContent).toEqual({ path: '/a' });
});

test('a call that no UI takes is UNAVAILABLE, and says why', async () => {
  const { manager, openUi, names } = await setUp(10);
  await expect(manager.callTool('pick')).rejects.toMatchObject({
    code: 'UNAVAILABLE',
    message: expect.stringContaining('none is connected'),
  });
  openUi({ other: declared() });
  await expect.poll(names).toContain('other');
  await expect(manager.callTool('pick')).rejects.toThrow(/has a function for it/);
});

test('a call that was given up while waiting never reaches a later UI', async () => {
  const { manager, openUi, text } = await setUp();
  const late = manager.callTool('pick', { n: 1 }, { timeoutMs: 10 });
  await expect(late).rejects.toMatchObject({ code: 'TIMEOUT' });
  const answer = vi.fn(() => 'ok');
  openUi({ pick: answer });
  await text('pick', { n: 2 });
  expect(answer.mock.calls).toEqual([[{ n: 2 }, expect.anything()]]);
});

test('declared tools join the list, never replace the config, and go with their UI', async () => {
  const { manager, openUi, names } = await setUp(10);
  const { client } = openUi({ pick: declared(), zoom: declared() });
  await expect.poll(names).toEqual(['pick', 'zoom']);
  expect((await manager.listTools())[0]?.description).toBe('From the config');
  client.close();
  await expect.poll(names).toEqual(['pick']);
});

test('a reload on the same port fails the call in flight and keeps the list', async () => {
  const { manager, openUi, names, text } = await setUp();
  const hang = vi.fn(() => new Promise(() => undefined));
  const { port } = openUi({ zoom: declared(hang) });
  await expect.poll(names).toContain('zoom');
  const version = manager.toolsVersion;
  const inFlight = manager.callTool('zoom');
  await expect.poll(() => hang).toHaveBeenCalled();
  connectFrontend(port, { extension: 'filepicker', tools: { zoom: declared(() => 'new') } });
  await expect(inFlight).rejects.toMatchObject({ code: 'OUTCOME_UNKNOWN' });
  expect(await text('zoom')).toBe('new');
  expect(manager.toolsVersion).toBe(version);
});

test("a session's calls go to its own UI, and others never do", async () => {
  const { openUi, names, text } = await setUp(10);
  openUi({ pick: () => 'ann', a: declared() }, { session: 'ann' });
  openUi({ pick: () => 'bob', b: declared() }, { session: 'bob' });
  await expect.poll(names).toEqual(['a', 'b', 'pick']);
  expect(await text('pick', {}, { session: 'ann' })).toBe('ann');
  await expect(text('pick', {}, { session: 'eve' })).rejects.toThrow(/this call's session/);
  await expect(text('pick')).rejects.toMatchObject({ code: 'UNAVAILABLE' });
  openUi({ pick: () => 'shared', c: declared() });
  await expect.poll(names).toContain('c');
  expect(await text('pick', {}, { session: 'bob' })).toBe('bob');
  expect(await text('pick', {}, { session: 'eve' })).toBe('shared');
});

test('the host limits what a UI may answer for and declare', async () => {
  const { openUi, names, text } = await setUp();
  const { onError } = openUi({ stray: declared() }, { extensions: ['other'] });
  await expect.poll(() => String(onError.mock.calls[0])).toMatch(/does not let this UI answer/);
  openUi(
    { pick: () => 'ok', zoom: declared() },
    { extensions: ['File Picker'], mayDeclare: false },
  );
  expect(await text('pick')).toBe('ok');
  expect(await names()).toEqual(['pick']);
});

test('guards see declared tools and their calls', async () => {
  const call = () => Promise.reject(new ToolyardError('FORBIDDEN', 'Not today.'));
  const { manager, openUi, names } = await setUp(20_000, {
    guards: [{ list: (tools) => tools.filter((tool) => tool.name !== 'secret'), call }],
  });
  const run = vi.fn();
  openUi({ secret: declared(run), zoom: declared(run) });
  await expect.poll(names).toEqual(['pick', 'zoom']);
  await expect(manager.callTool('zoom')).rejects.toMatchObject({ code: 'FORBIDDEN' });
  expect(run).not.toHaveBeenCalled();
});

test('numbers keep their digits on the way to a UI and back', async () => {
  const { openUi, text } = await setUp();
  openUi({ pick: (args) => args });
  const args = setExactNumber({}, 'id', 8123456789012345677n);
  expect(await text('pick', args)).toBe('{"id":8123456789012345677}');
});

test('a throw, and a value that is not JSON, are isError results', async () => {
  const { manager, openUi } = await setUp();
  openUi({ pick: ({ big }) => (big ? 1n : Promise.reject(new Error('Dialog closed'))) });
  const content = [{ type: 'text', text: 'Dialog closed' }];
  expect(await manager.callTool('pick')).toEqual({ content, isError: true });
  expect(await manager.callTool('pick', { big: true })).toMatchObject({ isError: true });
});

test('other traffic, malformed messages and another version disturb nothing', async () => {
  const { openUi, text } = await setUp();
  const { port } = openUi({ pick: () => 'ok' });
  const replies: string[] = [];
  port.addEventListener('message', ({ data }) => replies.push(data));
  for (const noise of [{ chat: 1 }, null, '"toolyard"', '{"toolyard":', '{"toolyard":1}']) {
    port.postMessage(noise);
  }
  port.postMessage('{"toolyard":2,"type":"hello","client":"later"}');
  await expect.poll(() => replies.join()).toMatch(/speaks version 2/);
  expect(await text('pick')).toBe('ok');
});

test('a UI whose first words were lost is asked again when it is attached', async () => {
  const { bridge, text } = await setUp();
  const { port1, port2 } = new MessageChannel();
  onTestFinished(() => port1.close());
  connectFrontend(port2, { extension: 'filepicker', tools: { pick: () => 'ok' } });
  await new Promise((resolve) => port1.addEventListener('message', resolve));
  bridge.attach(port1);
  expect(await text('pick')).toBe('ok');
});

test('one channel cannot announce extensions without end', async () => {
  const { openUi } = await setUp();
  const { port } = openUi({});
  const refused: string[] = [];
  port.addEventListener('message', (event) => {
    const { type, message } = JSON.parse(Object(event).data);
    if (type === 'refused') refused.push(message);
  });
  for (let count = 0; count < 1000; count++) {
    const hello = { type: 'hello', client: `c${count}`, extension: `e${count}` };
    port.postMessage(JSON.stringify({ toolyard: 1, ...hello, answers: [], declares: [] }));
  }
  await expect.poll(() => refused).toEqual([expect.stringContaining('at most 1000 extensions')]);
});
