import { randomBytes } from 'node:crypto';
import { request as forward } from 'node:http';
import type { Page } from 'playwright-core';
import { expect, test } from 'vitest';
import { openBrowser } from '../../../test-support/browser.js';
import { signIn, startOidcProvider } from '../../../test-support/oidc-provider.js';
import { serveOnLoopback } from '../../../test-support/osv-server.js';
import { startRedis } from '../../../test-support/redis-server.js';
import { post } from '../../gateway/test/gateways.js';
import { AUDIENCE, startIssuer } from '../../gateway/test/issuers.js';
import { siteBehind } from '../../mcp/test/oidc-site.js';
import { served } from './serve-project.js';

const CLIENT = { client_id: 'client', client_secret: 'secret' };
const BACK = 'http://127.0.0.1:1/back';

/** The access token that a user's MCP client would have. */
async function tokenFrom(issuer: string, resource: string, user: string): Promise<string> {
  const common = { client_id: CLIENT.client_id, redirect_uri: BACK, resource };
  const query = new URLSearchParams({ ...common, response_type: 'code', scope: 'read' });
  const back = await signIn(new URL(`${issuer}/auth?${query}`), { user });
  const code = `${back.searchParams.get('code')}`;
  const body = new URLSearchParams({
    ...common,
    ...CLIENT,
    grant_type: 'authorization_code',
    code,
  });
  return Object(await (await fetch(`${issuer}/token`, { method: 'POST', body })).json())
    .access_token;
}

async function signInOn(page: Page, user: string): Promise<void> {
  await page.getByLabel('User').fill(user);
  await page.getByRole('button', { name: 'Sign in' }).click();
  await page.getByRole('button', { name: 'Allow' }).click();
}

test('a login begun on one replica ends on another, and a forwarded link fails', async (context) => {
  const [redis, browser, site, identity] = await Promise.all([
    startRedis(context),
    openBrowser(context),
    siteBehind(),
    startOidcProvider({
      tokenFormat: 'jwt',
      clients: [
        { ...CLIENT, redirect_uris: [BACK], token_endpoint_auth_method: 'client_secret_post' },
      ],
    }),
  ]);
  const ports: number[] = [];
  const steps: string[] = [];
  // Each step of a login goes to the replica that did not get the one before.
  const base = await serveOnLoopback((request, response) => {
    const { method, url: path = '', headers } = request;
    if (path.startsWith('/login')) steps.push(`${method} ${path.replace(/\?.*/, '')}`);
    const options = { host: '127.0.0.1', port: ports[steps.length % 2], method, path, headers };
    const onward = forward(options, (answer) =>
      answer.pipe(response.writeHead(answer.statusCode ?? 502, answer.headers)),
    );
    request.pipe(onward.on('error', () => response.destroy()));
  });
  const config = {
    extensions: { web: { type: 'streamable_http', uri: site.uri, per: 'caller' } },
    store: { redis: redis.url, secret_key: '${env:STORE_KEY}' },
    gateway: {
      tokens: [{ token_env: 'AGENT_TOKEN', caller: 'agent' }],
      oidc: { issuer: identity.issuer, audience: `${base}/mcp`, scopes: ['read'] },
    },
  };
  const variables = { STORE_KEY: randomBytes(32).toString('hex'), AGENT_TOKEN: 'agent-token' };
  // Each has a home of its own, so that Redis is all that they share.
  const replicas = await Promise.all([0, 1].map(() => served(config, variables).listen()));
  context.onTestFailed(() => console.error(...replicas.map(({ seen }) => seen.stderr)));
  ports.push(...replicas.map(({ port }) => port));

  const tokens = {
    u1: await tokenFrom(identity.issuer, `${base}/mcp`, 'u1'),
    agent: variables.AGENT_TOKEN,
  };
  const call = async (url: string, caller: keyof typeof tokens) =>
    JSON.stringify(
      await post(
        url,
        'tools/call',
        { name: 'web__echo', arguments: { text: 'hello' } },
        { authorization: `Bearer ${tokens[caller]}` },
      ),
    );
  async function open(caller: keyof typeof tokens): Promise<Page> {
    const answer = await call(`${base}/mcp`, caller);
    expect(answer).toContain(`${base}/login?`);
    const page = await browser.newPage();
    await page.goto(`${/http:[^"\s]+\/login\?[\w=&-]+/.exec(answer)}`);
    return page;
  }
  const withProvider = { name: `Continue with ${new URL(identity.issuer).host}` };

  const stranger = await open('u1');
  await stranger.getByRole('button', withProvider).click();
  await signInOn(stranger, 'u2');
  expect(await stranger.getByRole('main').innerText()).toContain('made for somebody else');

  steps.length = 0;
  const own = await open('u1');
  await own.getByRole('button', withProvider).click();
  await signInOn(own, 'u1');
  await signInOn(own, 'account-1');
  expect(await own.getByRole('main').innerText()).toContain('You are logged in to “web”');
  expect(steps).toEqual([
    'GET /login',
    'POST /login',
    'GET /login/signed-in',
    'GET /login/callback',
  ]);

  const agent = await open('agent');
  await agent.getByLabel('Your gateway token').fill(tokens.agent);
  await agent.keyboard.press('Enter');
  await signInOn(agent, 'account-2');
  expect(await agent.getByRole('main').innerText()).toContain('You are logged in to “web”');

  for (const { url, seen } of replicas) {
    for (const caller of ['u1', 'agent'] as const)
      await expect.poll(() => call(url, caller), { timeout: 15_000 }).toContain('hello');
    expect(seen.stderr).not.toMatch(/secret_key|agent-token/);
  }
  expect(site.calls).toEqual(['account-1', 'account-2', 'account-1', 'account-2']);
  expect(identity.registrations).toHaveLength(1);
}, 120_000);

test('what cannot take effect is warned of, and removing the provider lets nobody in', async (context) => {
  const [redis, { issuer, sign }] = await Promise.all([startRedis(context), startIssuer()]);
  const config = {
    extensions: { todo: { type: 'platform', per: 'caller' } },
    store: { redis: redis.url },
  };
  const project = served({ ...config, gateway: { oidc: { issuer, audience: AUDIENCE } } });
  const { url, seen } = await project.listen();
  await expect.poll(() => seen.stderr).toContain('has no secret_key');
  const headers = { authorization: `Bearer ${await sign()}` };
  const status = async () => (await post(url, 'tools/list', {}, headers)).status;
  expect(await status()).toBe(200);
  project.write({ ...config, gateway: { client_capabilities: ['sampling'] } });
  await expect.poll(status, { timeout: 30_000 }).toBe(401);
  await expect.poll(() => seen.stderr).toContain('"gateway.client_capabilities" has changed');
}, 120_000);
