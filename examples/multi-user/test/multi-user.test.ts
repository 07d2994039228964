import { spawn } from 'node:child_process';
import { createInterface } from 'node:readline';
import { fileURLToPath } from 'node:url';
import type { Page } from 'playwright-core';
import { expect, onTestFinished, test } from 'vitest';
import { openBrowser } from '../../../test-support/browser.js';

async function startExample(): Promise<string> {
  const main = fileURLToPath(new URL('../main.mjs', import.meta.url));
  const child = spawn(process.execPath, [main], { stdio: ['ignore', 'pipe', 'inherit'] });
  onTestFinished(() => void child.kill());
  for await (const line of createInterface(child.stdout)) {
    const origin = /^Open (\S+)/.exec(line)?.[1];
    if (origin) return origin;
  }
  throw new Error('The example ended before it gave its address.');
}

const press = (page: Page, name: string) => page.getByRole('button', { name, exact: true }).click();

async function allowAs(page: Page, name: string) {
  await page.getByLabel('Name').fill(name);
  await press(page, 'Allow');
}

async function addNote(page: Page, text: string) {
  await page.getByLabel('New note').fill(text);
  await press(page, 'Add');
  await page.getByRole('listitem').getByText(text).waitFor();
}

async function shown(page: Page, origin: string) {
  await page.goto(origin);
  return page.locator('h1, li').allTextContents();
}

test('two users log in and see only their own notes, and a forwarded link logs nobody in', async (context) => {
  const [origin, browser] = await Promise.all([startExample(), openBrowser(context)]);
  const [one, two] = [await browser.newPage(), await browser.newPage()];
  const markup = '<img src=x> & "Ünï"';

  // The first user begins a login, and sends its link to the second.
  await one.goto(origin);
  await press(one, 'Log in');
  const link = await one.getByRole('link').evaluate((anchor: HTMLAnchorElement) => anchor.href);
  await two.goto(link);
  await allowAs(two, 'two');
  expect(await two.getByRole('alert').textContent()).toContain('no session');

  await two.goto(origin);
  await press(two, 'Log in');
  await press(two, 'Deny');
  await two.getByText('access_denied').waitFor();
  await press(two, 'Log in');
  await allowAs(two, 'two');
  await addNote(two, 'of the second');
  await two.goto(link);
  await allowAs(two, 'two');
  expect(await two.getByRole('alert').textContent()).toContain('begun by somebody else');
  expect(await shown(one, origin)).toEqual(['Your notes']);

  await one.goto(link);
  await allowAs(one, 'one');
  await addNote(one, markup);
  expect(await shown(one, origin)).toEqual(['Notes of one', markup]);
  expect(await shown(two, origin)).toEqual(['Notes of two', 'of the second']);
  expect(await one.context().cookies(origin)).toMatchObject([{ httpOnly: true, sameSite: 'Lax' }]);

  const post = async (text: string, headers = {}) =>
    (await one.request.post(`${origin}/notes`, { form: { text }, headers })).status();
  expect(await post('forged')).toBe(403);
  expect(await post('forged', { origin: 'http://localhost:1' })).toBe(403);
  expect(await post('', { origin })).toBe(400);
  expect(await post('x'.repeat(20_000), { origin })).toBe(413);

  await press(two, 'Log out');
  await two.getByRole('button', { name: 'Log in' }).waitFor();
  expect(await shown(one, origin)).toEqual(['Notes of one', markup]);

  // The same browser can then log in to another account.
  await press(two, 'Log in');
  await allowAs(two, 'three');
  await two.getByRole('heading', { name: 'Notes of three' }).waitFor();
});
