import { on, once } from 'node:events';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import type { Locator, Page } from 'playwright-core';
import { expect, test } from 'vitest';
import { WebSocket } from 'ws';
import { startPlayground } from './playground-process.js';
import { button, goTo, openTool, runTool, sharedPage, shows } from './shared-page.js';

const SERVER = fileURLToPath(new URL('./slow-server.mjs', import.meta.url));
const ENTRY = { cmd: process.execPath, args: [SERVER] };
const home = process.env.TOOLYARD_HOME ?? '';
const file = join(home, 'toolyard.yaml');

function writePlugin(name: string, version: string, fields = {}, code?: string): string {
  const folder = join(home, `${name}-${version}`);
  const manifest = { name, version, description: 'Answers.', run: { module: './run.mjs' } };
  mkdirSync(folder);
  writeFileSync(join(folder, 'plugin.json'), JSON.stringify({ ...manifest, ...fields }));
  writeFileSync(
    join(folder, 'run.mjs'),
    `export default ${code ?? `() => 'Answered by ${version}'`};`,
  );
  return folder;
}

const visit = sharedPage(() => {
  const paths = [
    writePlugin('notes.save', '1.0.0'),
    writePlugin('notes.save', '2.0.0', {
      input: { properties: { text: { type: 'string' } }, required: ['text'] },
    }),
    writePlugin(
      'notes.repeat',
      '1.0.0',
      { requires: { plugins: { 'notes.save': '^1.0.0' } } },
      `async (_, { call }) => { for (let n = 0; n < 3000; n++) await call('notes.save'); }`,
    ),
    writePlugin('notes.find', '1.0.0'),
    writePlugin('notes.find', '1.1.0'),
  ];
  const config = {
    extensions: { slow: ENTRY, old: ENTRY, next: ENTRY },
    guards: { malware: false },
    policy: { rollouts: { upgrade: { stable: 'old', candidate: 'next', share: 0.25 } } },
    plugins: { paths, trusted: ['notes.*'], rollouts: { 'notes.find': { share: 0.5 } } },
  };
  writeFileSync(file, JSON.stringify(config));
  return startPlayground(['--config', file]);
});

/** Does what a second page would, and gives the answer as text. */
async function elsewhere(url: string, method: string, params: object): Promise<string> {
  const socket = new WebSocket(url.replace('http', 'ws'));
  await once(socket, 'open');
  socket.send(JSON.stringify({ type: 'request', id: 1, method, params }));
  for await (const [data] of on(socket, 'message')) {
    if (!['result', 'error'].includes(JSON.parse(String(data)).type)) continue;
    socket.close();
    return String(data);
  }
  throw new Error('The socket gave no answer.');
}

const call = (url: string, name: string) => elsewhere(url, 'callTool', { name, args: {} });
const badgesOf = (within: Locator) => within.locator('.badge').allInnerTexts();
const shownPlan = (page: Page) => page.getByRole('region', { name: 'The plan' });

async function makePlan(page: Page, targets: string, inputs: string): Promise<void> {
  const pills = page.getByRole('button', { name: /^Remove / });
  while (await pills.count()) await pills.first().click();
  await page.getByLabel('Add a target tool').fill(targets);
  await page.getByLabel('Inputs at hand').fill(inputs);
  await button(page, 'Make plan').click();
  await expect.poll(() => button(page, 'Run plan').isEnabled()).toBe(true);
}

test('a call keeps its arguments, progress and result while another tool runs', async (context) => {
  const { page } = await visit(context, 'Tools');
  await shows(await runTool(page, 'slow__wait', { word: 'tea' }), '1 of 4');
  await shows(await runTool(page, 'slow__echo', { word: 'between' }), 'said between');
  await button(page.getByRole('list', { name: 'Running' }), 'slow__wait').click();
  const panel = page.getByRole('region', { name: 'slow__wait' });
  await shows(panel, /Cancel[\s\S]*running[\s\S]*1 of 4/);
  await shows(await runTool(page, 'slow__release'), 'Released');
  await shows(await openTool(page, 'slow__wait'), 'Waited for tea');
  expect(await panel.getByRole('textbox', { name: 'word' }).inputValue()).toBe('tea');
});

test('a call that a filter hides can be cancelled, and is then not called failed', async (context) => {
  const { page } = await visit(context, 'Tools');
  await shows(await runTool(page, 'slow__wait', { word: 'nothing' }), '0 of 4');
  await openTool(page, 'slow__echo');
  await button(page, 'Cancel slow__wait').click();
  const panel = await openTool(page, 'slow__wait');
  await expect.poll(() => badgesOf(panel)).toEqual(['cancelled']);
  await goTo(page, 'Activity');
  await page.getByRole('option', { name: /cancelled.*slow__wait/ }).waitFor();
  await shows(page.getByRole('region', { name: 'Latency' }), /Failed\s+0\b/);
});

test('a read and a prompt that hang can be left, cancelled and awaited', async (context) => {
  const { page, url } = await visit(context, 'Resources & prompts');
  await page.getByRole('option', { name: 'ledger' }).first().click();
  await button(page, 'Read').click();
  await button(page, 'Cancel').click();
  await shows(page.getByRole('form'), 'CANCELLED');
  await button(page, 'Read').click();
  await button(page, 'Prompts').click();
  await page.getByRole('option', { name: 'slow__greeting' }).click();
  await button(page, 'Get prompt').click();
  await button(page, 'Cancel').click();
  await expect.poll(() => badgesOf(page.getByRole('listbox'))).toEqual(['cancelled']);
  await button(page.getByRole('list', { name: 'Running' }), 'ledger').click();
  await button(page.getByRole('form', { name: 'ledger' }), 'Cancel').waitFor();
  for (const name of ['slow__release', 'old__release']) await call(url, name);
  await shows(page.getByRole('form'), 'Balanced');
});

test('a double click on Run makes one call, however quick the tool is', async (context) => {
  const { page, url } = await visit(context, 'Tools');
  const result = await runTool(page, 'slow__echo', { word: 'once' });
  await shows(result, 'said once');
  const calls = Number(/Call (\d+)/.exec(await result.innerText())?.[1]);
  await page.mouse.down({ clickCount: 2 });
  await page.mouse.up({ clickCount: 2 });
  await shows(result, 'said once');
  expect(await call(url, 'slow__echo')).toContain(`Call ${calls + 1} said`);
});

test('a prompt is not sent an argument that has lost its box', async (context) => {
  const { page, url } = await visit(context, 'Resources & prompts');
  await button(page, 'Prompts').click();
  await page.getByRole('option', { name: 'slow__greeting' }).click();
  const box = page.getByRole('form').getByRole('textbox');
  await box.fill('stale');
  await call(url, 'slow__forget');
  await button(page, 'Refresh').click();
  await box.waitFor({ state: 'detached' });
  await button(page, 'Get prompt').click();
  await expect
    .poll(() => call(url, 'slow__release').then(() => page.getByRole('form').innerText()))
    .toContain('Greeted with {}');
});

test('a traceback has a fixed-width font', async (context) => {
  const { page } = await visit(context, 'Tools');
  const text = (await runTool(page, 'slow__fail')).getByText('ZeroDivisionError');
  expect(await text.evaluate((it) => getComputedStyle(it).fontFamily)).toContain('monospace');
});

test('a running plan keeps its Cancel and its results when another is made', async (context) => {
  const { page, url } = await visit(context, 'Plan');
  const earlier = page.getByRole('region', { name: 'An earlier run' });
  for (const word of ['first', 'second']) {
    await makePlan(page, 'slow__wait', JSON.stringify({ word }));
    await button(page, 'Run plan').click();
    await shows(shownPlan(page), 'running');
  }
  await button(earlier, 'Cancel').click();
  await expect.poll(() => badgesOf(earlier)).toEqual(['cancelled', 'cancelled']);
  await makePlan(page, 'slow__echo', '{}');
  await call(url, 'slow__release');
  await shows(earlier.first(), 'Waited for second');
  expect(await button(earlier, 'Run plan').count()).toBe(0);
  await button(earlier.first(), 'Dismiss this run').click();
  await shows(earlier, 'first');
});

test('a plan that is cancelled after a reload has not failed', async (context) => {
  const { page } = await visit(context, 'Plan');
  await makePlan(page, 'slow__wait', '{}');
  await button(page, 'Run plan').click();
  await shows(shownPlan(page), 'running');
  await page.reload();
  const resumed = page.getByRole('region', { name: 'From before the reload' });
  await button(resumed, 'Cancel').click();
  await shows(resumed, /Run the plan\s+cancelled/);
  await button(resumed, 'Dismiss').click();
});

test('Run plan runs nothing but the plan that is shown', async (context) => {
  const { page, url } = await visit(context, 'Plan');
  for (const edit of [
    () => button(page, 'Remove slow__fail').click(),
    () => page.getByLabel('Add a target tool').fill('slow__wait'),
    () => page.getByLabel('Inputs at hand').fill('{"word": "new"}'),
  ]) {
    await makePlan(page, 'slow__echo slow__fail', '{"word": "old"}');
    await edit();
    await shows(shownPlan(page), 'Press Make plan');
    expect(await button(page, 'Run plan').isDisabled()).toBe(true);
  }
  await makePlan(page, 'slow__echo', '{"word": "new"}');
  await button(page, 'Run plan').click();
  await shows(shownPlan(page), 'said new');

  await call(url, 'slow__change');
  await expect.poll(() => elsewhere(url, 'getTool', { name: 'slow__echo' })).not.toContain('word');
  await button(page, 'Run plan').click();
  await shows(shownPlan(page), 'The tools have changed since this plan was drawn');
});

test('a graph goes downwards in a narrow window, so that a chain stays in sight', async (context) => {
  const { page } = await visit(context, 'Plugins');
  const graph = page.getByRole('figure', { name: 'Dependencies' });
  await page.setViewportSize({ width: 420, height: 800 });
  await expect.poll(() => graph.evaluate((it) => it.scrollWidth - it.clientWidth)).toBe(0);
  await page.setViewportSize({ width: 1280, height: 800 });
});

test('3,000 log lines and 3,000 good calls erase no crash and no failed call', async (context) => {
  const { page, url } = await visit(context, 'Activity');
  await call(url, 'slow__fail');
  await call(url, 'slow__crash');
  await expect.poll(() => call(url, 'slow__echo')).toContain('said');
  await call(url, 'slow__flood');
  await call(url, 'notes__repeat');
  await shows(page.getByRole('main'), /leave out 5,\d{3} older lines/);
  for (const isReloaded of [false, true]) {
    if (isReloaded) await page.reload();
    for (const [filter, line] of [
      ['slow__fail', 'slow__fail'],
      ['restarting', /exit.* 7/],
    ] as const) {
      await page.getByLabel('Filter activity').fill(filter);
      await shows(page.getByRole('listbox'), line);
    }
  }
});

test('a rollout says who gets the callers when a side is gone', async (context) => {
  const { page, url } = await visit(context, 'Rollouts');
  const card = page.getByRole('region', { name: 'upgrade' });
  await shows(card, 'The candidate gets 25% of callers.');
  await elsewhere(url, 'disableExtension', { name: 'old' });
  await shows(card, /stable side is disabled.*25% of callers, and the calls of the others fail/);
  await elsewhere(url, 'enableExtension', { name: 'old' });
  await button(card, 'Promote').click();
  await shows(card, 'The candidate gets 100% of callers.');
  await elsewhere(url, 'removeExtension', { name: 'next' });
  await shows(card, /The candidate was removed.*so the stable side gets all callers/);
  expect(await call(url, 'old__echo')).toContain('Call 1 said');
  await button(card, 'Roll back').click();
  await button(card, 'Try again').waitFor();
  expect(await button(card, 'Promote').isDisabled()).toBe(true);
  await elsewhere(url, 'removeExtension', { name: 'old' });
  await shows(card, 'No caller is served.');

  await elsewhere(url, 'saveEntry', { entry: { name: 'next', type: 'stdio', ...ENTRY } });
  await shows(card, /The stable side was removed.*so no caller is served/);
  expect(await elsewhere(url, 'listTools', {})).not.toMatch(/old__|next__/);
  await button(card, 'Promote').click();
  await shows(card, "the candidate's tools are listed under their own names");
  expect(await elsewhere(url, 'listTools', {})).toContain('next__echo');
});

/** Saves to the config file, and gives its promotions. The export's own text must agree. */
async function exportedPromotions(page: Page): Promise<unknown> {
  await goTo(page, 'Extensions');
  await button(page, 'Export').click();
  const text = await elsewhere(page.url().replace(/#.*/, ''), 'exportConfig', {});
  await button(page, 'Save to toolyard.yaml').click();
  await shows(page.getByRole('dialog'), /Saved/);
  await page.keyboard.press('Escape');
  const { promoted } = JSON.parse(readFileSync(file, 'utf8')).plugins;
  expect(text.includes('promoted:')).toBe(promoted !== undefined);
  await goTo(page, 'Plugins');
  return promoted;
}

test('a breaking promotion says what breaks, asks first, and can be undone', async (context) => {
  const { page, url } = await visit(context, 'Plugins');
  const card = page.getByRole('region', { name: 'notes.save' });
  const dialog = page.getByRole('dialog');
  await button(card, 'Promote').click();
  await shows(dialog, /breaks the callers of 1\.0\.0:\s+input\.text is now required/);
  await button(dialog, 'Cancel').click();
  expect(await call(url, 'notes__save')).toContain('Answered by 1.0.0');

  await button(card, 'Promote').click();
  await button(dialog, 'Promote').click();
  await shows(card, /2\.0\.0\s+serving/);
  expect(await call(url, 'notes__save')).toContain('INVALID_ARGUMENTS');
  expect(await exportedPromotions(page)).toEqual({ 'notes.save': '2.0.0' });

  await button(card, 'Undo promotion').click();
  await shows(card, /2\.0\.0\s+withheld[\s\S]*1\.0\.0\s+serving/);
  expect(await call(url, 'notes__save')).toContain('Answered by 1.0.0');
  expect(await exportedPromotions(page)).toBeUndefined();
});

test("a plugin's promotion in Rollouts is exported, and can be undone too", async (context) => {
  const { page } = await visit(context, 'Rollouts');
  const card = page.getByRole('region', { name: 'notes.find' });
  await shows(card, 'The candidate gets 50% of callers.');
  await button(card, 'Promote').click();
  await card.waitFor({ state: 'detached' });
  expect(await exportedPromotions(page)).toEqual({ 'notes.find': '1.1.0' });
  await button(card, 'Undo promotion').click();
  await goTo(page, 'Rollouts');
  await shows(card, 'The candidate gets 50% of callers.');
});
