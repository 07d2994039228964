import { execFile } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import { parseConfig } from '@toolyard/config';
import { describe, expect, type TestContext, test } from 'vitest';
import { needProgram } from '../../../test-support/programs.js';
import { actAs, backToHost } from './acting.js';
import { startModel } from './model-endpoint.js';
import { startPlayground } from './playground-process.js';
import {
  appIn,
  button,
  extensionRow,
  goTo,
  openTool,
  runTool,
  sharedPage,
  shows,
} from './shared-page.js';

const visit = sharedPage(() => startPlayground());

describe('calls a tool', () => {
  test.for([
    ['stdio', 'everything__echo', { message: 'hello' }, 'Echo: hello'],
    ['streamable_http', 'shop__find_customer', { email: 'orders@example.com' }, 'C-17'],
    ['openapi', 'library__get_book', { id: '2' }, 'Tides and Currents'],
    ['builtin', 'remember_memory', { category: 'tea', data: 'green' }, /\bok\b[\s\S]*tea/],
    ['platform', 'todo__todo_read', {}, '"items": []'],
    ['frontend', 'page_info', {}, '"width": 1280'],
    ['inline_python', 'python__word_counts', { Text: 'a b a' }, '"a": 2'],
  ] as const)('of type %s', { timeout: 120_000 }, async ([type, tool, fields, result], context) => {
    if (type === 'inline_python') needProgram(context, 'uvx');
    const { page } = await visit(context, 'Extensions');
    await shows(
      page
        .getByRole('rowgroup')
        .filter({ has: page.getByText(type, { exact: true }) })
        .first(),
      'ready',
    );
    await shows(await runTool(page, tool, fields), result);
  });

  test('with raw JSON, and says what is wrong with it', async (context) => {
    const { page } = await visit(context, 'Tools');
    const panel = await openTool(page, 'everything__get-sum');
    await button(panel, 'JSON').click();
    for (const [text, result] of [
      ['{"a": 1', 'not valid JSON'],
      ['{"a": 1}', 'INVALID_ARGUMENTS'],
      ['{"a": 19, "b": 23}', 'is 42'],
    ] as const) {
      await panel.getByLabel('Arguments as JSON').fill(text);
      await page.keyboard.press('Control+Enter');
      await shows(panel.getByRole('region', { name: 'Result' }), result);
    }
  });

  test('that gives an image', async (context) => {
    const { page } = await visit(context, 'Tools');
    const image = (await runTool(page, 'everything__get-tiny-image')).locator('img');
    await expect
      .poll(() => image.evaluate((it: HTMLImageElement) => it.naturalWidth))
      .toBeGreaterThan(0);
  });

  test('that reports progress, and cancels it', async (context) => {
    const { page } = await visit(context, 'Tools');
    const fields = { duration: '100', steps: '1000' };
    const result = await runTool(page, 'everything__trigger-long-running-operation', fields);
    await shows(result, /\d+ of 1000/);
    await button(page, 'Cancel').click();
    await shows(result, 'CANCELLED');
  });
});

test('shows the version of the locked sample, which runs from its install', async (context) => {
  const { page } = await visit(context, 'Extensions');
  await shows(
    extensionRow(page, 'locked'),
    /ready[\s\S]*Locked at toolyard-invented-greeter@1\.4\.0/,
  );
  expect(await extensionRow(page, 'everything').innerText()).not.toMatch(/locked|sandboxed/i);
  const result = await runTool(page, 'locked__greet', { name: 'you' });
  await shows(result, /Hello, you![\s\S]*toolyard-playground-\w+\/packages\//);
});

test('shows what the sandboxed sample may read, which is all that it can', async (context) => {
  needProgram(context, 'bwrap');
  const { page } = await visit(context, 'Extensions');
  await shows(extensionRow(page, 'sandboxed'), /Sandboxed · reads \S+shared · no network/);
  await shows(await runTool(page, 'sandboxed__read_file', { path: 'shared/menu.txt' }), 'Soup');
  await shows(await runTool(page, 'sandboxed__read_file', { path: 'private/diary.txt' }), 'ENOENT');
});

describe('asks in a dialog', () => {
  test('for approval', async (context) => {
    const { page } = await visit(context, 'Tools');
    for (const [answer, expected] of [
      ['Deny', 'FORBIDDEN'],
      ['Allow', '84.5'],
    ] as const) {
      const result = await runTool(page, 'shop__refund_order', { order_id: 'O-1042' });
      await shows(page.getByRole('dialog'), 'O-1042');
      await button(page, answer).click();
      await shows(result, expected);
    }
  });

  test('for what a server elicits', async (context) => {
    const { page } = await visit(context, 'Tools');
    const result = await runTool(page, 'everything__trigger-elicitation-request');
    await page.getByRole('dialog').getByRole('textbox').first().fill('Typed here');
    await button(page, 'Send').click();
    await shows(result, 'Typed here');
  });

  test('for the result of a frontend tool', async (context) => {
    const { page } = await visit(context, 'Tools');
    const result = await runTool(page, 'ask_user', { question: 'Which colour?' });
    await page.getByRole('dialog').getByLabel('Result').fill('Teal');
    await button(page, 'Send').click();
    await shows(result, 'Teal');
  });
});

test("runs a caller's tasks in the background, through a reload", async (context) => {
  const { page, received } = await visit(context, 'Tools');
  await actAs(page, { Id: 'u1' });
  const name = 'everything__simulate-research-query';
  const panel = await openTool(page, name);
  const task = (topic: string) => panel.getByRole('article', { name: topic });
  await button(panel, 'JSON').click();
  for (const topic of ['tides', 'python']) {
    await panel.getByLabel('Arguments as JSON').fill(JSON.stringify({ topic, ambiguous: true }));
    await button(panel, 'Start as a task').click();
    await task(topic).waitFor();
  }
  await shows(task('tides'), /^input required/);
  await shows(page.getByRole('dialog'), '1 more waiting');
  await button(task('tides'), 'Cancel the task').click();
  await shows(task('tides'), /^cancelled/);
  await page.getByText('1 more waiting').waitFor({ state: 'detached' });

  await backToHost(page);
  await goTo(page, 'Tools');
  const states = received.filter((message) => message.includes('"tasks":'));
  expect(states.at(-1)).toContain('"tasks":[]');
  await actAs(page, { Id: 'u1' });
  await page.reload();
  await page.getByRole('list', { name: 'Tasks of other tools' }).getByText(name).first().click();
  await shows(task('python'), /^input required/);
  await page.getByRole('dialog').getByRole('combobox').last().selectOption({ index: 1 });
  await button(page, 'Send').click();
  await shows(task('python'), /^completed[\s\S]*Research Report: python/);
  await backToHost(page);
});

describe('the editor for scripts', () => {
  async function scriptView(context: TestContext) {
    const { page } = await visit(context, 'Script');
    const code = page.getByRole('textbox', { name: 'Code' });
    const result = page.getByRole('region', { name: 'Result' });
    async function run(text: string): Promise<void> {
      await code.fill(text);
      await page.keyboard.press('Control+Enter');
    }
    return { page, code, result, run, calls: result.getByRole('listitem') };
  }

  test('runs its sample, and shows each call and the log', async (context) => {
    const { page, result, calls } = await scriptView(context);
    await button(page, 'Run').click();
    await shows(result, /ok\s+6 calls[\s\S]*"days_left": 5/);
    await shows(result.getByRole('region', { name: 'Log' }), 'has the order O-1043');
    expect(await result.innerText()).not.toContain('Logged:');
    await calls.first().locator('summary').press('Enter');
    await shows(calls.first(), /find_customer.*orders@[\s\S]*line 4\s+[\d.]+ m?s\s+ok[\s\S]*C-17/);
  });

  test('inserts a call by keyboard, shows an image, and marks the line of an error', async (context) => {
    const { page, code, result, run } = await scriptView(context);
    await code.fill('return ');
    await page.getByLabel('Find a signature').fill('tiny image');
    await shows(page.getByRole('complementary', { name: 'Signatures' }), 'tiny-image"(args?');
    for (const key of ['Tab', 'Tab', 'Enter', 'Control+Enter']) await page.keyboard.press(key);
    await result.locator('img').waitFor();

    await run('const rows: number[] = [];\nrows[0].toFixed();\nreturn rows;');
    await shows(result.getByRole('alert'), /TypeError[\s\S]*At line 2/);
    await shows(code.locator('.marked'), 'toFixed');
    await button(result, 'Go to line 2').press('Enter');
    await page.keyboard.type('// ');
    await code.locator('.marked').waitFor({ state: 'detached' });
    await page.reload();
    await shows(code, '// rows[0]');
  });

  test('runs as the acting caller, with approvals, until it is stopped', async (context) => {
    const { page, code, result, run, calls } = await scriptView(context);
    await actAs(page, { Id: 'u3' });
    await shows(code, 'shop__find_customer');
    await run(`console.log('begun');
      const refund = () => tools.shop__refund_order({ order_id: 'O-1042' });
      await refund().catch(({ code }) => console.log(code));
      await refund();`);
    // Only a caller's own pages get its questions.
    await button(page.getByRole('dialog'), 'Deny').click();
    await shows(calls.first(), 'refused');
    await shows(calls.nth(1), 'running');
    await shows(result, /begun\s+FORBIDDEN/);
    await button(page, 'Stop').click();
    await shows(result, /The script was stopped[\s\S]*begun/);
    await shows(calls.nth(1), 'cancelled');
    await page.getByRole('dialog').waitFor({ state: 'detached' });
    await backToHost(page);
  });
});

test('reads a resource and fills in a prompt', async (context) => {
  const { page } = await visit(context, 'Resources & prompts');
  await page.getByRole('option', { name: 'architecture.md' }).click();
  await button(page, 'Read').click();
  await shows(page.getByRole('form'), '# Everything Server');
  await button(page, 'Prompts').click();
  await page.getByRole('option', { name: 'args-prompt' }).click();
  await page.getByLabel('city').fill('Oslo');
  await button(page, 'Get prompt').click();
  await shows(page.getByRole('form'), 'weather in Oslo');
});

test.for([
  ['A malicious package is blocked', 'MAL-0000-0001'],
  ['LD_PRELOAD is dropped', 'Dropped the variable LD_PRELOAD'],
  ['A locked server gets only the code that was locked', 'words@2.0.1 does not have the hash'],
  ['A sandboxed server reads only its own paths', 'ENOENT'],
  ['A server is killed and comes back', 'The next call was answered'],
  ['Two extensions with the same tool name', 'demo-west__whoami was answered by demo-west'],
  ['A rotated secret restarts one extension', 'The cache version went from'],
] as const)('runs the demo "%s"', async ([name, evidence], context) => {
  if (name.includes('sandboxed')) needProgram(context, 'bwrap');
  const { page } = await visit(context, 'Demos');
  const card = page.getByRole('region', { name });
  await button(card, 'Run').click();
  await shows(card, /^passed$/m);
  await shows(card, evidence);
});

test("runs the demo of an app, whose buttons call the shop's tools", async (context) => {
  const { page } = await visit(context, 'Demos');
  const card = page.getByRole('region', { name: 'A tool shows an app' });
  await button(card, 'Run').click();
  const order = appIn(card).getByRole('row', { name: 'O-1043' });
  await button(order, 'Refund').click();
  await button(page, 'Allow').click();
  await shows(order, 'refunded');
});

test('shows calls in the timeline and the latency plot', async (context) => {
  const { page } = await visit(context, 'Tools');
  await shows(await runTool(page, 'page_notify', { message: 'for the timeline' }), 'Shown.');
  await goTo(page, 'Activity');
  await page.getByRole('option', { name: /page_notify.* ms/ }).click();
  await shows(page.getByRole('region', { name: 'Details' }), 'for the timeline');
  await page.getByRole('img', { name: 'Latency of each call' }).locator('canvas').waitFor();
});

test('plots both sides of a rollout, which rolls a bad candidate back', async (context) => {
  const { page } = await visit(context, 'Rollouts');
  await page.getByLabel("Candidate's share").fill('50');
  await page.getByLabel('Its failures').fill('90');
  await button(page, 'Start demo').click();
  const card = page.getByRole('region', { name: 'demo-pricing' });
  await shows(card, /^rolled back$/m);
  await shows(card.getByRole('row', { name: /^candidate/ }), /\d+ × /);
  const canvas = card.getByRole('img', { name: 'Success rate' }).locator('canvas');
  const hasColour = (variable: string) =>
    canvas.evaluate((it: HTMLCanvasElement, name) => {
      const rgb = Number.parseInt(getComputedStyle(it).getPropertyValue(name).slice(1), 16);
      const pixels = it.getContext('2d')?.getImageData(0, 0, it.width, it.height).data ?? [];
      const at = (index: number) => pixels[index] ?? 0;
      return pixels.some(
        (_, i) => i % 4 === 0 && (at(i) << 16) + (at(i + 1) << 8) + at(i + 2) === rgb,
      );
    }, variable);
  await expect
    .poll(() => Promise.all(['--accent', '--second'].map(hasColour)))
    .toEqual([true, true]);
  for (const [decision, share] of [
    ['Promote', '100%'],
    ['Roll back', '0%'],
    ['Try again', '50%'],
  ] as const) {
    await button(card, decision).click();
    await shows(card, `The candidate gets ${share}`);
  }
  await button(page, 'End demo').click();
  await card.waitFor({ state: 'detached' });
});

test('shows plugins with their versions and dependencies', async (context) => {
  const { page } = await visit(context, 'Plugins');
  await shows(
    page.getByRole('region', { name: 'text.summarize' }),
    /1\.2\.0\s+serving[\s\S]*1\.0\.0\s+standby/,
  );
  await shows(page.getByRole('region', { name: 'text.digest' }), 'text.summarize ^1.0.0 → 1.2.0');
  await shows(page.getByRole('figure', { name: 'Dependencies' }), 'needs ^1.0.0');
});

test('searches with scores', async (context) => {
  const { page } = await visit(context, 'Search');
  await page.keyboard.press('/');
  await page.keyboard.type('when is my parcel delivered');
  const best = page.getByRole('list', { name: 'Matches' }).getByRole('link').first();
  await shows(best, /^shop__track_parcel[\s\S]*[01]\.\d\d$/);

  const box = page.getByLabel('What should a tool do?');
  const task = `${'- and so on\n'.repeat(1500)}- the sum of two numbers`;
  await box.fill(task);
  expect(await box.inputValue()).toBe(task);
  await shows(best, /^everything__get-sum/);
});

test('draws a plan and runs it', async (context) => {
  const { page } = await visit(context, 'Plan');
  await button(page, 'Try an example').click();
  const graph = page.getByRole('figure', { name: 'Steps' });
  for (const text of ['shop__find_customer', 'declared', 'inferred']) await shows(graph, text);
  await button(page, 'Run plan').click();
  await shows(page.getByRole('region', { name: 'The plan' }), '"days_left": 2');

  await page.getByLabel('Inputs at hand').fill('{}');
  await button(page, 'Make plan').click();
  await expect.poll(() => button(page, 'Run plan').isDisabled()).toBe(true);
});

test('chats with an endpoint, shows each call, and never gets the key back', async (context) => {
  const model = await startModel('everything__get-sum', { a: 2, b: 3 });
  const { page, received } = await visit(context, 'Chat');
  await button(page, 'Choose a model').click();
  await page.getByLabel('Base URL').fill(model.baseUrl);
  await page.getByLabel('Model', { exact: true }).fill('small');
  await page.getByLabel('API key').fill('key-of-the-chat');
  await button(page, 'Save').click();
  await page.getByRole('dialog').waitFor({ state: 'detached' });
  await page.getByRole('textbox', { name: 'Message' }).fill('Add 2 and 3');
  await page.keyboard.press('Enter');
  await shows(page.getByRole('log'), /everything__get-sum[\s\S]*"a": 2[\s\S]*I was told: .* is 5/);
  expect(model.requests[0]?.authorization).toBe('Bearer key-of-the-chat');
  expect(received.join()).not.toContain('key-of-the-chat');
});

test('adds inline Python from the editor', { timeout: 120_000 }, async (context) => {
  needProgram(context, 'uvx');
  const { page } = await visit(context, 'Extensions');
  await button(page, 'Add extension').click();
  await button(page, 'inline_python').click();
  await page.getByLabel('Name', { exact: true }).fill('maths');
  await page.getByLabel('Python code').fill('def double(amount: int) -> int: return amount * 2');
  await button(page, 'Add and start').click();
  await shows(extensionRow(page, 'maths'), 'ready');
  await shows(await runTool(page, 'maths__double', { Amount: '617' }), '1234');
});

test('says what containers lack, and has saved nothing in the home folder', async (context) => {
  const { page } = await visit(context, 'Extensions');
  await shows(page.getByRole('region', { name: 'Containers' }), 'No Docker engine answers');
  expect(readdirSync(process.env.TOOLYARD_HOME ?? '')).toEqual([]);
});

test('exports the samples as a config that the command line runs', async (context) => {
  const { page } = await visit(context, 'Extensions');
  await button(page, 'Export').click();
  await button(page, 'Save as a new file').click();
  await shows(page.getByRole('dialog'), 'Saved as');
  await page.keyboard.press('Escape');
  const config = join(process.env.TOOLYARD_HOME, 'toolyard.yaml');
  const { extensions } = parseConfig(readFileSync(config));
  expect(extensions.find(({ name }) => name === 'python').code).toContain('word_counts');
  expect(extensions.find(({ name }) => name === 'account')).toMatchObject({
    per: 'caller',
    envs: { PLAYGROUND_DEMO_KEY: '${caller:ACCOUNT_KEY}' },
  });
  expect(extensions.find(({ name }) => name === 'sandboxed').sandbox).toEqual({
    read: [],
    write: [],
  });
  expect(extensions.map(({ name }) => name)).not.toContain('locked');
  const cli = fileURLToPath(new URL('../../../packages/toolyard/bin/toolyard.js', import.meta.url));
  const call = ['call', 'shop__find_customer', 'email=orders@example.com', '--config', config];
  expect((await promisify(execFile)(process.execPath, [cli, ...call])).stdout).toContain('C-17');
});
