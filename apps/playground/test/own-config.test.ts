import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { parseConfig } from '@toolyard/config';
import { expect, test } from 'vitest';
import { startModel } from './model-endpoint.js';
import { startPlayground } from './playground-process.js';
import { button, extensionRow, goTo, openTool, runTool, sharedPage, shows } from './shared-page.js';

const SERVER = fileURLToPath(new URL('./own-server.mjs', import.meta.url));
const [IN_ENVS, IN_ARGS, IN_ENVIRONMENT] = ['open-sesame', 'hunter2', 'rosebud-sled'];
const reversed = (text: string) => [...text].reverse().join('');
const entry = (envs: object, ...args: string[]) => ({
  cmd: process.execPath,
  args: [SERVER, ...args],
  envs,
});

const IN_PLAIN_VARIABLE = 'second door';
const file = join(process.env.TOOLYARD_HOME ?? '', 'toolyard.yaml');

const visit = sharedPage(() => {
  const extensions = {
    own: entry({ API_TOKEN: IN_ENVS, MODE: 'first' }, '--password', IN_ARGS),
    broken: { ...entry({ MODE: 'crash' }), env_keys: ['API_TOKEN'] },
    misspelt: { comand: process.execPath, args: [SERVER] },
    many: entry({ COUNT: '5000' }),
  };
  const guards = { env: false, malware: false, access: { tools: { deny: ['many__tool_0000'] } } };
  const policy = {
    quotas: [{ per: 'tool', tool: 'many__tool_0001', rate: 1, window: 3600, queue: 0 }],
  };
  const plugins = {
    paths: [fileURLToPath(new URL('../samples/plugins/text-summarize-1.0', import.meta.url))],
  };
  writeFileSync(file, JSON.stringify({ extensions, guards, policy, plugins }));
  return startPlayground(['--config', file], { API_TOKEN: IN_ENVIRONMENT });
});

test("shows why an extension failed, with its stderr's tail", async (context) => {
  const { page } = await visit(context, 'Extensions');
  await shows(extensionRow(page, 'broken'), /START_FAILED[\s\S]*started with +\*\*\* crash/);
});

test('keeps markup from a server as text', async (context) => {
  const { page } = await visit(context, 'Tools');
  await shows(await runTool(page, 'own__markup', { bold: 'x' }), '<b>bold</b>');
  const panel = page.getByRole('region', { name: 'own__markup' });
  await shows(panel.locator('.prose'), '<img src=x onerror=');
  expect(await panel.locator('img, b, a').count()).toBe(0);
});

test('draws only the rows in sight of 5,000 tools, and reaches the last by keyboard', async (context) => {
  const { page } = await visit(context, 'Tools');
  await page.getByLabel('Filter tools').fill('many__');
  await page.getByText(/^4,999 of 5,00\d tools$/).waitFor();
  await page.getByRole('listbox').press('End');
  await page.getByRole('option', { name: 'many__tool_4999', selected: true }).waitFor();
  expect(await page.getByRole('option').count()).toBeLessThan(40);
  await button(page.getByRole('region', { name: 'many__tool_4999' }), 'Run').click();
  await shows(page.getByRole('region', { name: 'Result' }), 'tool_4999');
});

test("honours the file's policy and plugins", async (context) => {
  const { page } = await visit(context, 'Tools');
  await shows(await runTool(page, 'many__tool_0001'), /^ok$/m);
  await shows(await runTool(page, 'many__tool_0001'), 'QUOTA_EXCEEDED');
  await shows(await runTool(page, 'text__summarize', { text: 'One. Two. Three.' }), '"One. Two."');
});

test('gives a model search in place of 5,000 tools', async (context) => {
  const model = await startModel('search_tools', { query: 'shelf77' });
  const { page } = await visit(context, 'Chat');
  await button(page, 'Endpoint').click();
  await page.getByLabel('Base URL').fill(model.baseUrl);
  await page.getByLabel('Model', { exact: true }).fill('small');
  await button(page, 'Save').click();
  await page.getByRole('dialog').waitFor({ state: 'detached' });
  await page.getByRole('textbox', { name: 'Message' }).fill('Find it');
  await page.keyboard.press('Enter');
  await shows(page.getByRole('log'), /I was told: .*many__tool_0077/);
  expect(model.requests[0]?.tools).toEqual(['call_tool', 'search_tools']);
});

test('runs a demo although the file turns its guard off', async (context) => {
  const { page } = await visit(context, 'Demos');
  const card = page.getByRole('region', { name: 'A malicious package is blocked' });
  await button(card, 'Run').click();
  await shows(card, /^passed$/m);
});

test('adds pasted entries, and disables, restarts and removes one', async (context) => {
  const { page } = await visit(context, 'Extensions');
  await button(page, 'Paste config').click();
  const box = page.getByRole('textbox', { name: 'Config' });
  await box.fill('{ "mcpServers": ');
  await button(page, 'Add and start').click();
  await shows(page.getByRole('dialog'), 'CONFIG_INVALID');
  const command = `command = ${JSON.stringify(process.execPath)}\nargs = ${JSON.stringify([SERVER])}`;
  await box.fill(`[mcp_servers.pasted]\n${command}\n[mcp_servers.own]\n${command}`);
  await button(page, 'Add and start').click();
  await shows(page.getByRole('dialog'), /Added: pasted\.[\s\S]*already an extension "own"/);
  await button(page, 'Done').click();

  const row = extensionRow(page, 'pasted');
  await shows(row, 'ready');
  await button(row, 'Restart pasted').click();
  await shows(row, /ready[\s\S]*\s1\s*$/);
  await button(row, 'Edit pasted').click();
  await page.getByLabel('Description').fill('Edited meanwhile');
  await page.keyboard.press('Escape');
  await button(row, 'Disable pasted').click();
  await shows(row, 'stopped');
  await button(page, 'Open').click();
  await button(page, 'Save').click();
  await shows(row, /Edited meanwhile\s+stopped/);
  await button(row, 'Remove pasted').click();
  await button(page.getByRole('dialog'), 'Remove').click();
  await row.waitFor({ state: 'detached' });
});

test('keeps secrets through an edit and an export, and never sends them', async (context) => {
  const { page, received } = await visit(context, 'Extensions');
  await button(page, 'Edit own').click();
  const variables = page.getByLabel('Variables', { exact: true });
  expect(await variables.inputValue()).toBe('API_TOKEN=***\nMODE=***');
  await variables.fill('API_TOKEN=***\nMODE=crash');
  await button(page, 'Save').click();
  await shows(page.getByRole('dialog'), 'The previous config stays in use');
  await variables.fill(`MODE=${IN_PLAIN_VARIABLE}\nAPI_TOKEN=***`);
  await page
    .getByLabel('Arguments', { exact: true })
    .and(page.locator('textarea'))
    .fill(`${SERVER}\n--new\n--password\n***`);
  await button(page, 'Save').click();
  await page.getByRole('dialog').waitFor({ state: 'detached' });
  await shows(
    await runTool(page, 'own__tell'),
    reversed(`--new --password ${IN_ARGS} ${IN_ENVS} ${IN_PLAIN_VARIABLE}`),
  );
  await button(await openTool(page, 'own__tell'), 'Definition').click();

  await goTo(page, 'Extensions');
  await button(page, 'Export').click();
  const downloading = page.waitForEvent('download');
  await page.getByRole('link', { name: 'Download' }).click();
  const download = await downloading;
  await button(page, 'Save as a new file').click();
  await shows(page.getByRole('dialog'), 'toolyard-2.yaml');
  await page.keyboard.press('Escape');
  expect(download.suggestedFilename()).toBe('toolyard.yaml');
  const exported = parseConfig(readFileSync(await download.path()));
  expect(exported.sections.guards).toMatchObject({ malware: false });
  expect(exported.extensions[0]).toMatchObject({
    args: [SERVER, '--new', '--password', '${env:OWN_PASSWORD}'],
    envs: { API_TOKEN: '${env:OWN_API_TOKEN}', MODE: '${env:OWN_MODE}' },
  });
  const saved = parseConfig(readFileSync(file.replace('.yaml', '-2.yaml')));
  expect(saved.extensions[0]?.envs).toEqual({
    API_TOKEN: '${env:OWN_API_TOKEN}',
    MODE: IN_PLAIN_VARIABLE,
  });
  const secrets = [IN_ENVS, IN_ARGS, IN_ENVIRONMENT, IN_PLAIN_VARIABLE];
  expect(secrets.filter((it) => received.join().includes(it))).toEqual([]);
});

test('reads a wrong entry again, with all its fields, once the file is mended', async (context) => {
  const { page } = await visit(context, 'Extensions');
  const warning = page.getByText('the key "comand" is ignored');
  await warning.waitFor();
  await button(page, 'Edit misspelt').click();
  await shows(page.getByRole('dialog'), /toolyard\.yaml:1: extension "misspelt": it has no type/);
  const text = readFileSync(file, 'utf8');
  writeFileSync(file, text.replace('"comand"', '"url":"http://127.0.0.1/","cmd"'));
  await button(page, 'Read it again').click();
  await shows(page.getByRole('dialog'), 'both a command and a URL');
  writeFileSync(file, text.replace('"comand"', '"cmd"'));
  await button(page, 'Read it again').click();
  await shows(extensionRow(page, 'misspelt'), 'ready');
  expect(await warning.count()).toBe(0);
});

test("skips the sidebar by keyboard, and keeps a row's buttons in a narrow window", async (context) => {
  const { page } = await visit(context, 'Extensions');
  await page.setViewportSize({ width: 420, height: 800 });
  await button(page, 'Skip to the view').press('Enter');
  await page.keyboard.press('Tab');
  expect(await page.locator(':focus').innerText()).toBe('Export');
  expect((await button(page, 'Remove own').boundingBox())?.x).toBeLessThan(390);
});
