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

/** Registered by hand. The provider allows it any port, and no other path. */
const CLIENT = {
  client_id: 'desktop',
  application_type: 'native',
  token_endpoint_auth_method: 'none',
  grant_types: ['authorization_code', 'refresh_token'],
  redirect_uris: ['http://localhost/oauth/done'],
};

async function open(context: TestContext, fields: object) {
  const [browser, site] = await Promise.all([
    openBrowser(context),
    siteBehind({ clients: [CLIENT] }),
  ]);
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

test('the host is refused, logs in at its redirect_uri and logs out, and the token stays here', {
  timeout: 120_000,
}, async (context) => {
  const { site, url, page, profile, sentAway } = await open(context, {
    client_id: CLIENT.client_id,
    redirect_uri: '${NOT_SET:-http://localhost:0/oauth/done}',
  });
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
  expect(sentAway.join()).toContain('/oauth/done');
  expect(sentAway.join()).not.toContain(new URL(url).searchParams.get('token'));
});

test('each caller has its own login, which only the tab that began it can finish', {
  timeout: 120_000,
}, async (context) => {
  const { site, url, page, profile } = await open(context, { per: 'caller' });
  await actAs(page, { Id: 'alice' });

  const going = page.waitForRequest((it) => it.url().startsWith(site.issuer));
  await button(extensionRow(page, 'crm'), 'Log in').click();
  const callback = await signIn(new URL((await going).url()), { user: 'alice' });
  const watcher = await profile.newPage();
  await watcher.goto(callback.href);
  await shows(watcher.getByRole('alert'), 'not begun in this tab');
  await watcher.goto(`${url}#tools`);
  await actAs(watcher, { Id: 'alice' });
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
  expect(site.calls).toEqual(['alice', 'bob', 'alice']);
  await backToHost(page);
  await shows(extensionRow(page, 'crm'), 'asks for a login');
});
