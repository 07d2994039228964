import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Page } from 'playwright-core';
import { expect, onTestFinished, type TestContext, test } from 'vitest';
import { siteBehind } from '../../../packages/mcp/test/oidc-site.js';
import { openBrowser } from '../../../test-support/browser.js';
import { signIn } from '../../../test-support/oidc-provider.js';
import { scratchFolder } from '../../../test-support/scratch.js';
import { actAs, backToHost } from './acting.js';
import { startPlayground } from './playground-process.js';
import { button, extensionRow, goTo, runTool, shows } from './shared-page.js';

async function open(context: TestContext, fields: object) {
  const browser = await openBrowser(context);
  const site = await siteBehind();
  const home = scratchFolder();
  const file = join(home, 'toolyard.yaml');
  writeFileSync(file, JSON.stringify({ extensions: { crm: { uri: site.uri, ...fields } } }));
  const { url, stop } = await startPlayground(['--config', file], { TOOLYARD_HOME: home });
  onTestFinished(async () => void (await stop()));
  const profile = await browser.newContext();
  profile.setDefaultTimeout(45_000);
  const page = await profile.newPage();
  /** The address and the referrer of each request that went anywhere else. */
  const sentAway: string[] = [];
  page.on('request', (it) => {
    if (!it.url().startsWith(new URL(url).origin))
      sentAway.push(`${it.url()} ${it.headers().referer}`);
  });
  await page.goto(url);
  return { site, url, page, profile, sentAway };
}

async function logIn(page: Page, user: string, consent = 'Allow'): Promise<void> {
  await page.context().clearCookies();
  await button(extensionRow(page, 'crm'), 'Log in').click();
  await page.getByLabel('User').fill(user);
  await button(page, 'Sign in').click();
  await button(page, consent).click();
}

async function logOut(page: Page): Promise<void> {
  await goTo(page, 'Extensions');
  await button(page, 'Access to crm').click();
  await button(page, 'Log out').click();
  await shows(page.getByRole('dialog'), 'You are logged out');
  await button(page, 'Done').click();
  await shows(extensionRow(page, 'crm'), 'asks for a login');
}

test('the host is refused, logs in and logs out, and the provider never sees the token', {
  timeout: 120_000,
}, async (context) => {
  const { site, url, page, profile, sentAway } = await open(context, {});
  await logIn(page, 'operator', 'Deny');
  await shows(page.getByRole('region', { name: 'The login failed' }), 'access_denied');
  await logIn(page, 'operator');
  await shows(extensionRow(page, 'crm'), 'ready');
  await shows(await runTool(page, 'crm__echo', { text: 'hello' }), 'hello');
  expect(site.calls).toEqual(['operator']);
  await logOut(page);

  await actAs(page, { Id: 'alice' });
  await shows(extensionRow(page, 'crm'), 'Go back to the host to log in');
  expect(profile.pages()).toHaveLength(1);
  expect(sentAway.join()).toContain('callback');
  expect(sentAway.join()).not.toContain(new URL(url).searchParams.get('token'));
});

test('each caller has its own login, which only the tab that began it can finish', {
  timeout: 120_000,
}, async (context) => {
  const { site, url, page, profile } = await open(context, { per: 'caller' });
  const watcher = await profile.newPage();
  await watcher.goto(url);
  await actAs(watcher, { Id: 'alice' });
  await goTo(watcher, 'Tools');
  await actAs(page, { Id: 'alice' });

  const going = page.waitForRequest((it) => it.url().startsWith(site.issuer));
  await button(extensionRow(page, 'crm'), 'Log in').click();
  const callback = await signIn(new URL((await going).url()), { user: 'alice' });
  const stranger = await profile.newPage();
  await stranger.goto(callback.href);
  await shows(stranger.getByRole('alert'), 'not begun in this tab');
  expect(site.grants).toEqual([]);
  await page.getByLabel('User').waitFor();
  await page.goto(callback.href, { waitUntil: 'commit' });
  await shows(extensionRow(page, 'crm'), 'ready');
  await shows(await runTool(watcher, 'crm__echo', { text: 'hers' }), 'hers');

  await actAs(page, { Id: 'bob' });
  await logIn(page, 'bob');
  await shows(await runTool(page, 'crm__echo', { text: 'his' }), 'his');
  await logOut(page);
  await shows(await runTool(watcher, 'crm__echo', { text: 'again' }), 'again');
  await backToHost(page);
  await logIn(page, 'operator');
  await shows(await runTool(page, 'crm__echo', { text: 'own' }), 'own');
  expect(site.calls).toEqual(['alice', 'bob', 'alice', 'operator']);
});
