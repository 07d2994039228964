import { execFile } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import type { Locator } from 'playwright-core';
import { expect, type TestContext, test } from 'vitest';
import { needChromium } from '../../../test-support/browser.js';
import { startPlayground } from './playground-process.js';
import { button, openTool, runTool, sharedPage, shows } from './shared-page.js';

const string = { type: 'string' };
const number = { type: 'number' };
const boolean = { type: 'boolean' };
const object = (properties: object, ...required: string[]) => ({
  type: 'object',
  properties,
  required,
});
const list = (items: object) => ({ type: 'array', items });
const orNull = (schema: object) => ({ anyOf: [schema, { type: 'null' }], default: null });

const pages = { anyOf: [{ ...list({ type: 'integer' }), minItems: 1 }, string] };
const SCHEMAS = {
  read_pdf: object(
    {
      sources: list(object({ path: string, pages }, 'path')),
      style: object({ colour: { ...string, default: 'red' } }),
      tags: { ...list(string), default: ['new'] },
      cursor: orNull(string),
      limit: { ...number, default: 5 },
    },
    'sources',
  ),
  shapes: object({
    rank: {
      anyOf: [
        { const: 1, description: 'Today' },
        { const: 7, title: 'This week' },
      ],
    },
    size: { enum: ['', '1', 1] },
    filter: { type: 'object' },
    anything: {},
    row: list({}),
  }),
  python: object({ query: orNull(string), depth: orNull({ type: 'integer' }) }),
  plain: object({ note: string, force: boolean }),
  digits: object({ id: { type: 'integer' }, price: number, note: string }),
  keys: object({ style: object({ colour: string }), tags: list(string) }),
  edited: object({ query: string }),
  map: object({ labels: { type: 'object', additionalProperties: string } }),
  tree: {
    ...object({ top: { $ref: '#/$defs/Node' } }, 'top'),
    $defs: { Node: object({ name: string, below: { $ref: '#/$defs/Node' } }, 'name') },
  },
  union: object({
    pet: {
      oneOf: [
        object({ kind: { const: 'cat' }, lives: number }, 'kind'),
        object({ kind: { const: 'dog' }, trick: string }, 'kind'),
      ],
    },
  }),
  tall: object(Object.fromEntries(Array.from({ length: 30 }, (_, at) => [`f${at}`, string]))),
  say: object({ text: string }),
  report: object({}),
  ask: object({ schema: string }),
};

const beside = (path: string) => fileURLToPath(new URL(path, import.meta.url));

function saved(name: string, value: unknown): string {
  const file = join(process.env.TOOLYARD_HOME ?? '', name);
  writeFileSync(file, JSON.stringify(value));
  return file;
}

const visit = sharedPage(() => {
  const tools = Object.entries(SCHEMAS).map(([name, inputSchema]) => ({ name, inputSchema }));
  const args = [beside('./echo-server.mjs'), saved('tools.json', tools)];
  const extensions = { echo: { cmd: process.execPath, args } };
  return startPlayground(['--config', saved('toolyard.yaml', { extensions })]);
});

async function openForm(context: TestContext, tool: keyof typeof SCHEMAS) {
  const { page } = await visit(context, 'Tools');
  const panel = await openTool(page, `echo__${tool}`);
  const result = panel.getByRole('region', { name: 'Result' });
  const field = (path: string) => panel.locator(`[data-path="/${path}"]`);
  const box = (label: string) => panel.getByLabel(label, { exact: true });
  /** Runs the tool, and waits until the server has got arguments with exactly this text. */
  const sends = async (json: string) => {
    await button(panel, 'Run').click();
    await shows(result, `"arguments":${json}`);
  };
  return { page, panel, result, field, box, sends };
}

const optionsOf = (menu: Locator) => menu.locator('option').allTextContents();

test('sends no optional field that is untouched, or was removed again', async (context) => {
  const { field, box, sends } = await openForm(context, 'read_pdf');
  await button(field('sources'), 'Add an item').click();
  await box('path').fill('a.pdf');
  await sends('{"sources":[{"path":"a.pdf"}]}');

  await button(field('sources/0/pages'), 'Add an item').click();
  await field('sources/0/pages/0').getByRole('textbox').fill('3');
  await button(field('style'), 'Fill in').click();
  await button(field('tags'), 'Send empty').click();
  await box('limit').fill('5');
  await sends('{"sources":[{"path":"a.pdf","pages":[3]}],"style":{},"tags":[],"limit":5}');

  await button(field('sources/0/pages/0'), 'Remove').click();
  for (const shape of ['text', 'list of integers'])
    await field('sources/0/pages').getByLabel('Send as').selectOption(shape);
  await button(field('style'), 'Unset').click();
  await button(field('tags'), 'Unset').click();
  await box('limit').clear();
  await sends('{"sources":[{"path":"a.pdf"}]}');
});

test('has an input for every shape, and names each choice', async (context) => {
  const { panel, result, field, box, sends } = await openForm(context, 'shapes');
  await box('rank').selectOption('This week (7)');
  expect(await optionsOf(box('rank'))).toEqual(['Not set', 'Today (1)', 'This week (7)']);
  expect(await optionsOf(box('size'))).toEqual(['Not set', '""', '"1"', '1']);
  await box('size').selectOption('"1"');
  await button(field('filter'), 'Add a field').click();
  await field('filter').getByLabel('Key').fill('open');
  await box('Value').fill('true');
  await box('anything').fill('{"a": [1.0]}');
  await button(field('row'), 'Add an item').click();
  await button(panel, 'Run').click();
  await shows(result, '"row › item 1" is blank');
  await box('Item 1').fill('bare words');
  await field('row/0').getByLabel('Send as').selectOption('text');
  await sends(
    '{"rank":7,"size":"1","filter":{"open":true},"anything":{"a":[1.0]},"row":["bare words"]}',
  );
});

test('gives an optional Python argument a box, and sends null only when chosen', async (context) => {
  const { field, box, sends } = await openForm(context, 'python');
  await box('query').fill('tea');
  await sends('{"query":"tea"}');
  await field('depth').getByLabel('Send as').selectOption('null');
  await sends('{"query":"tea","depth":null}');
  await button(field('depth'), 'Unset').click();
  await box('depth').fill('2');
  await sends('{"query":"tea","depth":2}');
});

test('tells an empty string and false from what is not set', async (context) => {
  const { field, box, sends } = await openForm(context, 'plain');
  await button(field('note'), 'Send empty').click();
  await box('force').selectOption('No (false)');
  await sends('{"note":"","force":false}');
  await button(field('note'), 'Unset').click();
  await box('force').selectOption('Not set');
  await sends('{}');
});

test('sends numbers digit for digit, through both editors', async (context) => {
  const { page, panel, result, box, sends } = await openForm(context, 'digits');
  await box('id').fill('8123456789012345677');
  await page.keyboard.press('Tab');
  await page.keyboard.type('10,50');
  await page.keyboard.press('Enter');
  await shows(result, '"price" is not a number');
  await box('price').fill('10.50');
  await sends('{"id":8123456789012345677,"price":10.50}');

  await button(panel, 'JSON').click();
  await shows(box('Arguments as JSON'), /8123456789012345677,\s+"price": 10\.50/);
  await box('Arguments as JSON').fill('{"id": 9007199254740993, "__proto__": [1e400]}');
  await button(panel, 'Form').click();
  await box('note').fill('kept');
  await sends('{"id":9007199254740993,"__proto__":[1e400],"note":"kept"}');
});

test("sends a map's key as it stands while it is being renamed", async (context) => {
  const { page, result, field, box } = await openForm(context, 'map');
  for (const key of ['a', 'b']) {
    await button(field('labels'), 'Add a field').click();
    await box('Value').last().fill(`of ${key}`);
    await field('labels').getByLabel('Key').last().fill(key);
  }
  await page.keyboard.press('Backspace');
  await page.keyboard.press('a');
  await page.keyboard.press('Control+Enter');
  await shows(result, '"labels › a" is there twice');
  await page.keyboard.type('rea');
  await page.keyboard.press('Control+Enter');
  await shows(result, '"arguments":{"labels":{"a":"of a","area":"of b"}}');
});

test('keeps the focus in the field when a button goes away or adds a row', async (context) => {
  const { page, result, field } = await openForm(context, 'keys');
  const press = async (...keys: string[]) => {
    for (const key of keys) await page.keyboard.press(key);
  };
  await button(field('style'), 'Fill in').focus();
  await press('Enter', 'r', 'Tab', 'Enter', 'a', 'Tab', 'Enter', 'b');
  // Removes the second item, and adds another.
  await press('Shift+Tab', 'Enter', 'Enter', 'c', 'Control+Enter');
  await shows(result, '"arguments":{"style":{"colour":"r"},"tags":["a","c"]}');
  // Ctrl-Enter on Add an item runs the tool, and adds nothing.
  await press('d', 'Tab', 'Control+Enter');
  await shows(result, '"tags":["a","cd"]}');
  expect(await field('tags').getByRole('textbox').count()).toBe(2);
});

test('shows the structured content of a step, and sends a plan its digits', async (context) => {
  const { page } = await visit(context, 'Plan');
  await page.getByLabel('Add a target tool').fill('echo__report echo__digits');
  await page.getByLabel('Inputs at hand').fill('{"id": 8123456789012345677}');
  await button(page, 'Make plan').click();
  await button(page, 'Run plan').click();
  const plan = page.getByRole('region', { name: 'The plan' });
  await shows(plan, '"total": 10.50');
  await shows(plan, '"arguments":{"id":8123456789012345677}');
});

test('never runs an older value in place of broken JSON', async (context) => {
  const { panel, result, box, sends } = await openForm(context, 'edited');
  for (const tab of ['JSON', 'Definition', 'Form']) {
    await button(panel, 'JSON').click();
    await box('Arguments as JSON').fill('{"query": "old"}');
    await sends('{"query":"old"}');
    await box('Arguments as JSON').fill('{"query": "new');
    await button(panel, tab).click();
    await button(panel, 'Run').click();
    await shows(result, 'not valid JSON');
  }
  await button(panel, 'Discard the JSON').click();
  await box('query').fill('anew');
  await sends('{"query":"anew"}');
});

test('opens a schema that holds itself one level at a time', async (context) => {
  const { field, box, sends } = await openForm(context, 'tree');
  await box('name').fill('trunk');
  await button(field('top/below'), 'Fill in').click();
  await box('name').last().fill('branch');
  await sends('{"top":{"name":"trunk","below":{"name":"branch"}}}');
});

test('leaves nothing of one alternative in another', async (context) => {
  const { field, box, sends } = await openForm(context, 'union');
  await button(field('pet'), 'Fill in').click();
  await box('lives').fill('9');
  await sends('{"pet":{"kind":"cat","lives":9}}');
  await field('pet').getByLabel('Send as').selectOption('dog');
  await sends('{"pet":{"kind":"dog"}}');
});

test('shows a result as the server wrote it', async (context) => {
  const { page, result, box } = await openForm(context, 'say');
  await box('text').fill(String.raw`{"b":10.50,"2":[],"1":"\u00e9, \"x\": {","b":1E2}`);
  await page.keyboard.press('Enter');
  const lines = ['"b": 10.50', '"2": []', String.raw`"1": "\u00e9, \"x\": {"`, '"b": 1E2'];
  await shows(result, `{\n  ${lines.join(',\n  ')}\n}`);
  await shows(await runTool(page, 'echo__report'), /"total": 10\.50,\s+"id": 8123456789012345677/);
});

test.for([1280, 420])(
  'brings the result of a tall form into sight at %i px',
  async (width, context) => {
    const { page, result, box } = await openForm(context, 'tall');
    await page.setViewportSize({ width, height: 800 });
    await box('f0').fill(`at ${width}`);
    await page.keyboard.press('Control+Enter');
    await shows(result, `at ${width}`);
    const isUncovered = await result.locator('pre').evaluate((it) => {
      const { x, bottom } = it.getBoundingClientRect();
      return document.elementFromPoint(x + 10, bottom - 10) === it;
    });
    await page.setViewportSize({ width: 1280, height: 800 });
    expect(isUncovered).toBe(true);
  },
);

test("keeps the line breaks of a prompt's arguments", async (context) => {
  const { page } = await visit(context, 'Resources & prompts');
  await button(page, 'Prompts').click();
  await page.getByRole('option', { name: 'letter' }).click();
  await page.getByLabel('body').fill('one\ntwo');
  await page.keyboard.press('Shift+Enter');
  await button(page, 'Get prompt').click();
  await shows(page.getByRole('form'), String.raw`"arguments":{"body":"one\ntwo\n"}`);
  await page.getByRole('textbox', { name: 'note' }).fill('more');
  await page.keyboard.press('Control+Enter');
  await shows(page.getByRole('form'), '"note":"more"');
});

test('answers no to a required boolean, and holds back an answer that does not fit', async (context) => {
  const { page } = await visit(context, 'Tools');
  const fields = { sure: boolean, copies: { ...number, maximum: 9, default: 1 }, gift: boolean };
  const schema = JSON.stringify(object(fields, 'sure'));
  const result = await runTool(page, 'echo__ask', { schema });
  const dialog = page.getByRole('dialog');
  await dialog.getByLabel('sure').selectOption('No (false)');
  expect(await dialog.getByLabel('copies').inputValue()).toBe('1');
  await dialog.getByLabel('copies').fill('10');
  await button(dialog, 'Send').click();
  await shows(dialog, '"copies": 10 is greater than 9');
  await dialog.getByLabel('copies').fill('2.50');
  await button(dialog, 'Send').click();
  await shows(result, '"content":{"copies":2.50,"sure":false}');
});

test('has a script that checks the forms of any list of tools', async (context) => {
  const CHROMIUM_PATH = needChromium(context);
  const flagged = object({ force: boolean, note: string }, 'force');
  const tools = [SCHEMAS.read_pdf, flagged, SCHEMAS.tree].map((inputSchema) => ({ inputSchema }));
  const { stdout } = await promisify(execFile)(
    process.execPath,
    [beside('../scripts/check-forms.mjs'), saved('some.json', tools)],
    { env: { ...process.env, CHROMIUM_PATH } },
  );
  expect(stdout).toBe('3 of 3 forms sent exactly what was entered (3 values).\n');
});
