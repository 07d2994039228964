import { writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import type { Page } from 'playwright-core';
import { afterAll, expect, onTestFinished, test } from 'vitest';
import { bindLoopback } from '../src/server/http/loopback.js';
import { actAs, backToHost } from './acting.js';
import { startModel } from './model-endpoint.js';
import { startPlayground } from './playground-process.js';
import { button, extensionRow, goTo, runTool, sharedPage, shows } from './shared-page.js';

const server = (name: string) => ({
  cmd: process.execPath,
  args: [fileURLToPath(new URL(name, import.meta.url))],
});
const reversed = (text: string) => [...text].reverse().join('');

/** An HTTP server that takes no key, and says so once `held` has settled. */
let held: Promise<void> | undefined;
const locked = createServer(async ({ url }, response) => {
  await held;
  response.writeHead(url === '/mcp' ? 401 : 404).end();
});
afterAll(() => locked.close().closeAllConnections());

const visit = sharedPage(async () => {
  const uri = `http://127.0.0.1:${await bindLoopback(locked, 0)}/mcp`;
  const extensions = {
    own: { ...server('./own-server.mjs'), envs: { API_TOKEN: '${caller:API_TOKEN}' } },
    desk: { ...server('./desk-server.mjs'), per: 'session', max_instances: 20 },
    vault: { uri, headers: { Authorization: 'Bearer ${caller:VAULT_KEY}' } },
    portal: { uri, redirect_uri: 'https://app.example/done' },
    page: { type: 'frontend', tools: [{ name: 'pick', inputSchema: { type: 'object' } }] },
  };
  const access = {
    roles: { '*': { allow: ['own', 'desk', 'vault', 'page'] }, guest: { deny: ['own'] } },
    tools: { ask: ['desk__sign'] },
  };
  const file = join(process.env.TOOLYARD_HOME ?? '', 'toolyard.yaml');
  writeFileSync(file, JSON.stringify({ extensions, guards: { malware: false, access } }));
  return startPlayground(['--config', file]);
});

async function secondTab(page: Page, url: string): Promise<Page> {
  const tab = await page.context().browser().newPage();
  onTestFinished(() => tab.close());
  await tab.goto(url);
  return tab;
}

async function enterToken(page: Page, value: string): Promise<void> {
  await goTo(page, 'Extensions');
  await button(page, 'Access to own').click();
  const box = page.getByRole('textbox', { name: 'API_TOKEN' });
  await box.fill(value);
  await box.press('Enter');
  await expect.poll(() => box.inputValue()).toBe('');
  await shows(page.getByRole('dialog'), 'A value is stored');
  await button(page, 'Done').click();
}

test('Log in says what to register, and that stays while the server is tried again', async (context) => {
  const { page, url } = await visit(context, 'Extensions');
  const row = extensionRow(page, 'portal');
  const advice = `register ${new URL(url).origin}/callback`;
  await button(row, 'Log in').click();
  await shows(row, advice);
  held = new Promise((release) => onTestFinished(() => release()));
  await button(row, 'Restart portal').click();
  await shows(row, 'restarting');
  expect(await row.innerText()).toContain(advice);
});

test('a caller enters, replaces and deletes a credential, which no page is sent', async (context) => {
  const { page, received } = await visit(context, 'Extensions');
  await actAs(page, { Id: 'alice', Tenant: 'acme' });
  await shows(extensionRow(page, 'own'), "needs this caller's own API_TOKEN");
  for (const value of ['first-of-alice', 'second-of-alice']) {
    await enterToken(page, value);
    await shows(await runTool(page, 'own__tell'), reversed(value));
  }

  await backToHost(page);
  await goTo(page, 'Extensions');
  await shows(extensionRow(page, 'own'), /idle[\s\S]*per caller, 1 instance/);
  await goTo(page, 'Activity');
  await page.getByLabel('Filter activity').fill('alice of tenant acme');
  await shows(page.getByRole('listbox'), /alice of tenant acme\s*own__tell/);

  await actAs(page, { Id: 'alice', Tenant: 'acme', Roles: 'guest' });
  await goTo(page, 'Tools');
  await shows(page.getByRole('listbox'), 'desk__');
  expect(await page.getByRole('listbox').innerText()).not.toContain('own__');
  await goTo(page, 'Extensions');
  await button(page, 'Access to own').click();
  await button(page, 'Delete').click();
  await shows(page.getByRole('dialog'), 'No value is stored');
  await button(page, 'Done').click();
  await shows(extensionRow(page, 'own'), "needs this caller's own API_TOKEN");
  expect(received.join()).not.toContain('-of-alice');
});

test('a credential that is blank or refused is explained where it is entered', async (context) => {
  const { page, received } = await visit(context, 'Extensions');
  await actAs(page, { Id: 'alice', Tenant: 'acme' });
  await button(extensionRow(page, 'vault'), 'Enter it').click();
  for (const [value, said] of [
    ['  ', 'not blank'],
    ['expired-key', 'refused your credential VAULT_KEY'],
  ]) {
    await page.getByRole('textbox', { name: 'VAULT_KEY' }).fill(value);
    await page.keyboard.press('Enter');
    await shows(page.getByRole('dialog'), said);
  }
  await button(page, 'Done').click();
  await button(extensionRow(page, 'vault'), 'Replace it').press('Enter');
  await shows(page.getByRole('dialog'), 'A value is stored');
  await button(page, 'Done').click();
  expect(received.join()).not.toContain('expired-key');
});

test("tools, resources, prompts, search and plans are the caller's, and go when it does", async (context) => {
  const { page } = await visit(context, 'Tools');
  await actAs(page, { Id: 'bob', Session: 'one' });
  const result = await runTool(page, 'desk__which');
  await shows(result, /desk\d+/);
  const [desk] = /desk\d+/.exec(await result.innerText());
  await goTo(page, 'Resources & prompts');
  for (const kind of ['paper', 'letter']) {
    await page.getByRole('option').getByText(`${kind}_${desk}`).first().click();
    await page.getByRole('button', { name: /^(Read|Get)/ }).click();
    await page.getByText(`The ${kind} of ${desk}`).waitFor();
    if (kind === 'paper') await button(page, 'Prompts').click();
  }
  await goTo(page, 'Search');
  await page.getByLabel('What should a tool do?').fill(desk);
  await page.getByRole('link', { name: `desk__only_${desk}` }).waitFor();
  await goTo(page, 'Plan');
  await page.getByLabel('Add a target tool').fill(`desk__only_${desk}`);
  await page.keyboard.press('Enter');
  await button(page, 'Make plan').click();
  await button(page, 'Run plan').click();
  await goTo(page, 'Activity');
  await shows(page.getByRole('listbox'), new RegExp(`ok\\s+desk\\s+bob\\s*desk__only_${desk}`));

  await actAs(page, { Id: 'carol', Session: 'one' });
  await shows(await runTool(page, 'desk__which'), /desk\d+/);
  await goTo(page, 'Activity');
  await shows(page.getByRole('listbox'), 'carol');
  expect(await page.locator('body').textContent()).not.toMatch(new RegExp(`${desk}|bob`));
  await page.reload();
  await shows(page.getByRole('region', { name: 'Acting as a caller' }), 'carol · session one');
});

test("the wire shows a handshake and calls, and none of them to another caller's tab", async (context) => {
  const { page, url } = await visit(context, 'Wire');
  const tab = await secondTab(page, url);
  await actAs(tab, { Id: 'erin' });
  await actAs(page, { Id: 'dave' });
  for (const each of [tab, page]) {
    await goTo(each, 'Wire');
    await button(each, 'Watch').click();
  }
  await enterToken(page, 'token-of-dave');
  await shows(await runTool(page, 'own__markup'), '<b>bold</b>');
  await goTo(page, 'Wire');
  await page.getByRole('combobox', { name: 'Extension' }).selectOption('own');
  await button(page, 'Restart').click();
  const messages = page.getByRole('listbox', { name: 'Messages' });
  await shows(messages, /tools\/list #[\s\S]*initialize #/);
  await page.getByLabel('Filter messages').fill('Runs with');
  await messages.getByRole('option').first().click();
  const details = page.getByRole('region', { name: 'Message', exact: true });
  await shows(details, /<b>bold<\/b>[\s\S]*Runs with +\*\*\*/);
  expect(await details.locator('img, b').count()).toBe(0);

  await shows(await runTool(tab, 'desk__which'), /desk\d+/);
  await goTo(tab, 'Wire');
  await shows(tab.getByRole('listbox', { name: 'Messages' }), /tools\/call #\d+\s+erin/);
  await tab.getByLabel('Filter messages').fill('markup');
  await tab.getByText('No messages').waitFor();
});

test("a question goes to its caller's tab alone, and outlasts another's restart", async (context) => {
  const { page, url } = await visit(context, 'Tools');
  const other = await secondTab(page, url);
  await actAs(other, { Id: 'carol', Session: 'one' });
  await actAs(page, { Id: 'bob', Session: 'one' });
  await shows(extensionRow(other, 'desk'), 'ready');
  for (const [tool, title, answer] of [
    ['desk__sign', 'Allow desk__sign?', 'Allow'],
    ['desk__ask', 'desk asks for input', 'Decline'],
    ['pick', 'Answer pick', 'Send'],
  ]) {
    const result = await runTool(page, tool);
    const dialog = page.getByRole('dialog', { name: title });
    await dialog.waitFor();
    if (tool === 'desk__ask') {
      await button(other, 'Restart desk').click();
      await shows(extensionRow(other, 'desk').locator('[data-label=Restarts]'), '1');
    } else {
      // The answer to any request comes after the state, in which a question would be.
      await button(other, 'Access to own').click();
      await shows(other.getByRole('dialog', { name: 'Access to own' }), 'No value is stored');
      await button(other, 'Done').click();
    }
    expect(await other.getByRole('dialog').count()).toBe(0);
    await button(dialog, answer).click();
    await shows(result, tool === 'desk__ask' ? 'decline' : /^ok$/m);
  }
});

test('each caller has its own chat', async (context) => {
  const { page } = await visit(context, 'Chat');
  const model = await startModel('own__tell', {});
  await actAs(page, { Id: 'dave' });
  await enterToken(page, 'token-of-dave');
  await goTo(page, 'Chat');
  await button(page, 'Choose a model').click();
  await page.getByLabel('Base URL').fill(model.baseUrl);
  await page.getByLabel('Model', { exact: true }).fill('any');
  await button(page, 'Save').click();
  await page.getByRole('dialog').waitFor({ state: 'detached' });
  await page.getByRole('textbox', { name: 'Message' }).fill('From dave');
  await page.keyboard.press('Enter');
  await shows(page.getByRole('log'), new RegExp(`I was told: .*${reversed('token-of-dave')}`));
  await page.getByRole('textbox', { name: 'Message' }).fill('Not sent yet');

  await backToHost(page);
  expect(await page.getByRole('textbox', { name: 'Message' }).inputValue()).toBe('');
  model.histories.length = 0;
  await page.getByRole('textbox', { name: 'Message' }).fill('From the host');
  await page.keyboard.press('Enter');
  await shows(page.getByRole('log'), 'I was told');
  expect(JSON.stringify(model.histories) + (await page.getByRole('log').innerText())).not.toMatch(
    /dave|evad/,
  );
  await actAs(page, { Id: 'dave' });
  await shows(page.getByRole('log'), 'From dave');
});

test('the form keeps how instances are shared, and a reference to a credential', async (context) => {
  const { page } = await visit(context, 'Extensions');
  await button(page, 'Edit desk').click();
  await page.getByLabel('Description').fill('Edited');
  await button(page, 'Save').click();
  await shows(extensionRow(page, 'desk'), /Edited[\s\S]*per session/);
  await page.getByRole('dialog').waitFor({ state: 'detached' });
  await button(page, 'Edit desk').click();
  expect(await button(page, 'session').getAttribute('aria-pressed')).toBe('true');
  expect(await page.getByLabel('Most instances').inputValue()).toBe('20');
  await page.keyboard.press('Escape');
  await button(page, 'Edit own').click();
  expect(await page.getByLabel('Variables', { exact: true }).inputValue()).toBe(
    'API_TOKEN=${caller:API_TOKEN}',
  );
  await page.keyboard.press('Escape');
});
