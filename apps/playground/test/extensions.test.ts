import { execFile } from 'node:child_process';
import { cpSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import { parseConfig } from '@toolyard/config';
import { afterAll, expect, test } from 'vitest';
import { startNpmRegistry } from '../../../test-support/npm-registry.js';
import { needProgram } from '../../../test-support/programs.js';
import { startPlayground } from './playground-process.js';
import { button, extensionRow, goTo, runTool, sharedPage, shows } from './shared-page.js';

const here = (path) => fileURLToPath(new URL(path, import.meta.url));
const SERVER = here('./own-server.mjs');
const folder = join(process.env.TOOLYARD_HOME, 'project');
const file = join(folder, 'toolyard.yaml');
const DATABASE_URL = 'postgres://app:hunter2@db/shop';
const CODE = 'def first(words: list[str]):\n    sort_key = "length"\n';
const gate = join(folder, 'gate');

/** A type whose start waits for a file, if it names one, and fails if that is `gate`. Its tool makes it crash. */
const TRANSPORT = `
import { existsSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
export default {
  apiVersion: 1,
  type: 'gated',
  config: { '~standard': { version: 1, vendor: 'own', validate: (value) => ({ value }) } },
  async connect({ gate }, context) {
    while (gate && !existsSync(gate)) await sleep(20);
    if (gate?.endsWith('gate')) throw new Error('The gate led nowhere.');
    return {
      listTools: async () => [{ name: 'crash', inputSchema: { type: 'object' } }],
      callTool: async () => (context.closed(new Error('It ran out of string.')), { content: [] }),
      close: async () => {},
    };
  },
};`;

const registry = await startNpmRegistry(
  [
    {
      name: 'made-up-server',
      version: '3.1.0',
      bins: { 'made-up-server': `import(${JSON.stringify(SERVER)});` },
    },
  ],
  { shared: true },
);
afterAll(() => registry.close());
const NPM = { ...registry.environment, npm_config_cache: join(folder, 'npm') };

const visit = sharedPage(() => {
  mkdirSync(folder);
  cpSync(here('../samples/plugins/text-summarize-1.0'), join(folder, 'plugin'), {
    recursive: true,
  });
  writeFileSync(join(folder, 'gated.mjs'), TRANSPORT);
  writeFileSync(
    file,
    `# My project
transports: [./gated.mjs]
lock: { required: true }
guards: { malware: false, env: false }
plugins:
  paths: [./plugin] # beside this file
extensions:
  py: { type: inline_python, enabled: false, code: ${JSON.stringify(CODE)} }
  packaged: { cmd: npx, args: [-y, made-up-server], envs: ${JSON.stringify(NPM)} }
  own: # the only one
    cmd: ${JSON.stringify(process.execPath)}
    args: [${JSON.stringify(SERVER)}]
`,
  );
  return startPlayground(['--config', file]);
});

const dialogOf = (page) => page.getByRole('dialog');
const box = (page, label) => dialogOf(page).getByRole('textbox', { name: label, exact: true });

test('keeps a filled form through Escape, and says so when an Add fails', async (context) => {
  const { page } = await visit(context, 'Extensions');
  await button(page, 'Add extension').click();
  await box(page, 'Name').fill('typo');
  await box(page, 'Command').fill('no-such-program');
  await page.keyboard.press('Escape');
  await dialogOf(page).waitFor({ state: 'detached' });
  await button(page, 'Add extension').click();
  expect(await box(page, 'Command').inputValue()).toBe('no-such-program');
  await button(page, 'Add and start').click();
  await shows(dialogOf(page), /Nothing was added.*no-such-program/);
  expect(await extensionRow(page, 'typo').count()).toBe(0);
  await button(page, 'Add it anyway').click();
  await shows(extensionRow(page, 'typo'), 'failed');
  await button(page, 'Remove typo').click();
  await button(dialogOf(page), 'Remove').click();
});

test("adds a third party's type, and keeps the reason of its crash once it has recovered", async (context) => {
  const { page } = await visit(context, 'Extensions');
  await button(page, 'Add extension').click();
  await button(dialogOf(page), 'gated').click();
  await box(page, 'Name').fill('slow');
  await button(page, 'Add and start').click();
  await shows(extensionRow(page, 'slow'), 'ready');
  await runTool(page, 'slow__crash');
  await goTo(page, 'Extensions');
  await shows(extensionRow(page, 'slow'), /ready[\s\S]*It crashed at .*ran out of string/);
});

test('keeps a hidden edit that fails, and closes no other dialog', async (context) => {
  const { page } = await visit(context, 'Extensions');
  await button(page, 'Edit slow').click();
  await box(page, 'Name').fill('renamed');
  await dialogOf(page).getByLabel('Any other field').fill(JSON.stringify({ gate }));
  await button(page, 'Save').click();
  await button(page, 'Hide').click();
  await button(page, 'Paste config').click();
  writeFileSync(gate, '');
  const aside = page.locator('section[aria-label="Edit slow"]');
  await shows(aside, /previous config stays in use.*gate led nowhere/);
  await button(dialogOf(page), 'Cancel').click();
  await shows(extensionRow(page, 'slow'), 'ready');
  expect(await extensionRow(page, 'renamed').count()).toBe(0);
  await button(aside, 'Open').click();
  expect(await box(page, 'Name').inputValue()).toBe('renamed');
  await button(page, 'Cancel').click();
});

test('ends a hidden edit that starts, and leaves the open dialog as it is', async (context) => {
  const { page } = await visit(context, 'Extensions');
  const door = join(folder, 'door');
  await button(page, 'Edit slow').click();
  await dialogOf(page)
    .getByLabel('Any other field')
    .fill(JSON.stringify({ gate: door }));
  await button(page, 'Save').click();
  await button(page, 'Hide').click();
  await button(page, 'Paste config').click();
  await box(page, 'Config').fill('half');
  writeFileSync(door, '');
  await page.locator('section[aria-label="Edit slow"]').waitFor({ state: 'detached' });
  expect(await box(page, 'Config').inputValue()).toBe('half');
  await button(dialogOf(page), 'Cancel').click();
});

test('says after a reload that a pasted entry did not start', async (context) => {
  const { page } = await visit(context, 'Extensions');
  const latch = join(folder, 'late-gate');
  await button(page, 'Paste config').click();
  await box(page, 'Config').fill(
    JSON.stringify({ extensions: { late: { type: 'gated', gate: latch } } }),
  );
  await button(page, 'Add and start').click();
  await page.reload();
  const resumed = page.getByRole('region', { name: 'From before the reload' });
  await shows(resumed, 'running');
  expect(await button(resumed, 'Cancel').count()).toBe(0);
  writeFileSync(latch, '');
  await shows(resumed, /failed\s+Added: nothing[\s\S]*gate led nowhere/);
  await button(resumed, 'Dismiss').click();
  await button(page, 'Remove late').click();
  await button(dialogOf(page), 'Remove').click();
});

test('offers to replace an extension with a pasted one, and gives it a new start time', async (context) => {
  const { page, received } = await visit(context, 'Extensions');
  const readyAt = () =>
    received
      .flatMap((text) => JSON.parse(text).state?.extensions ?? [])
      .findLast(({ name }) => name === 'own').readyAt;
  await shows(extensionRow(page, 'own'), 'ready');
  const before = readyAt();
  await button(page, 'Paste config').click();
  const env = { MODE: DATABASE_URL, API_TOKEN: 'open-sesame' };
  const own = { command: process.execPath, args: [SERVER], env };
  await box(page, 'Config').fill(JSON.stringify({ mcpServers: { own } }));
  await button(page, 'Add and start').click();
  await button(page, 'Replace "own"').click();
  await dialogOf(page).waitFor({ state: 'detached' });
  expect(readyAt()).toBeGreaterThan(before);
});

test("refuses what the file's lock lacks, and starts it once it is locked", async (context) => {
  const { page } = await visit(context, 'Extensions');
  const row = extensionRow(page, 'packaged');
  await shows(row, /Not locked[\s\S]*BLOCKED[\s\S]*lock\.required/);
  const cli = here('../../../packages/toolyard/bin/toolyard.js');
  await promisify(execFile)(process.execPath, [cli, 'lock', '--config', file]);
  await button(row, 'Restart packaged').click();
  await shows(row, /ready[\s\S]*Locked at made-up-server@3\.1\.0/);
});

test('confines a pasted entry as its config says, and shows what runs through edits', async (context) => {
  needProgram(context, 'bwrap');
  const { page } = await visit(context, 'Extensions');
  const extensions = { boxed: { cmd: process.execPath, args: [SERVER] } };
  const sandbox = { read: [here('../samples')], network: ['api.example.test'] };
  await button(page, 'Paste config').click();
  await box(page, 'Config').fill(JSON.stringify({ extensions, lock: { required: true } }));
  await button(page, 'Add and start').click();
  await shows(dialogOf(page), 'Nothing was added');
  await box(page, 'Config').fill(JSON.stringify({ extensions, sandbox }));
  await button(page, 'Add and start').click();
  await dialogOf(page).waitFor({ state: 'detached' });
  const row = extensionRow(page, 'boxed');
  const reach = /Sandboxed · reads .*samples · reaches api\.example\.test/;
  await shows(row, reach);

  await button(row, 'Edit boxed').click();
  const others = box(page, 'Any other field of the entry, as JSON');
  const asOpened = await others.inputValue();
  await others.fill('{ "sandbox": { "read": ["nowhere"] } }');
  await button(page, 'Save').click();
  await shows(dialogOf(page), 'The previous config stays in use');
  await shows(page.locator('tbody[aria-label=boxed]'), reach);
  await others.fill(asOpened);
  await box(page, 'Description').fill('Edited');
  await button(page, 'Save').click();
  await shows(row, new RegExp(`Edited[\\s\\S]*${reach.source}`));

  await button(page, 'Export').click();
  const downloading = page.waitForEvent('download');
  await page.getByRole('link', { name: 'Download' }).click();
  const text = readFileSync(await (await downloading).path(), 'utf8');
  await page.keyboard.press('Escape');
  const exported = parseConfig(text, { sections: ['lock'] });
  expect(exported.extensions.at(-1)).toMatchObject({ name: 'boxed', sandbox });
  expect(exported.sections.lock).toEqual({ required: true });
  expect(text).toContain('To stay locked, it needs a copy of');
});

test('saves to the config file with its comments, and as a copy that runs in another folder', async (context) => {
  const { page, received } = await visit(context, 'Extensions');
  await button(page, 'Disable text').click();
  await shows(extensionRow(page, 'text'), 'stopped');
  await button(page, 'Export').click();
  await button(page, 'Save to toolyard.yaml').click();
  await shows(dialogOf(page), `Saved as ${file}`);
  expect(readFileSync(file, 'utf8')).toMatch(
    /^# My project[\s\S]*# beside this file\n {2}disabled:[\s\S]*# the only one[\s\S]*API_TOKEN: \$\{env:OWN_API_TOKEN\}\n {2}slow:/,
  );
  await button(page, 'Save as a new file').click();
  const copy = join(process.env.TOOLYARD_HOME, 'toolyard.yaml');
  await shows(dialogOf(page), `Saved as ${copy}`);
  expect(parseConfig(readFileSync(copy)).extensions[0]?.code).toBe(CODE);
  expect(received.join()).not.toMatch(/hunter2|open-sesame/);
  await page.keyboard.press('Escape');

  const again = await startPlayground(['--config', copy]);
  context.onTestFinished(() => again.stop());
  const second = await page.context().browser().newPage();
  await second.goto(again.url);
  await shows(extensionRow(second, 'slow'), 'ready');
  await shows(extensionRow(second, 'text'), 'stopped');
  await shows(extensionRow(second, 'packaged'), /ready[\s\S]*Locked at made-up-server@3\.1\.0/);
  await shows(
    await runTool(second, 'own__tell'),
    [...`open-sesame ${DATABASE_URL}`].reverse().join(''),
  );
  await second.close();
});

test('tells how a save ended although its dialog was closed, and opens it again', async (context) => {
  const { page } = await visit(context, 'Extensions');
  await button(page, 'Export').click();
  // In one task of the page, so that the answer cannot come between them.
  await button(page, 'Save as a new file').evaluate(async (save: HTMLElement) => {
    save.click();
    await Promise.resolve();
    save.closest('dialog').requestClose();
  });
  await shows(page.locator('.toasts'), /Saved as .*toolyard-2\.yaml/);
  await button(page, 'Export').click();
  await button(page, 'Save as a new file').waitFor();
});
