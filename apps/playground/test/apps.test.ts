import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import type { Locator, Page } from 'playwright-core';
import { expect, onTestFinished, test } from 'vitest';
import { WebSocket } from 'ws';
import { serveOnLoopback } from '../../../test-support/osv-server.js';
import { actAs, backToHost } from './acting.js';
import { startModel } from './model-endpoint.js';
import { startPlayground } from './playground-process.js';
import { appIn, button, goTo, openTool, runTool, sharedPage, shows } from './shared-page.js';

declare const heard: { method?: string; params?: object }[];
declare function ask(method: string, params: object): Promise<object>;
declare function tell(method: string, params: object): void;

const pathOf = (path: string) => fileURLToPath(new URL(path, import.meta.url));
const node = (...args: string[]) => ({ cmd: process.execPath, args });
const EXAMPLE = '../node_modules/@modelcontextprotocol/server-basic-vanillajs/dist/index.js';

const visit = sharedPage(
  () => {
    const file = join(process.env.TOOLYARD_HOME ?? '', 'toolyard.yaml');
    const extensions = {
      example: node(pathOf(EXAMPLE), '--stdio'),
      own: node(pathOf('./app-server.mjs'), 'own'),
      other: node(pathOf('./app-server.mjs'), 'other'),
    };
    const access = {
      tools: { deny: ['own__denied'], ask: ['own__asking'] },
      roles: { guest: { allow: ['own'], deny: ['own__for_app'] } },
    };
    writeFileSync(file, JSON.stringify({ extensions, guards: { malware: false, access } }));
    return startPlayground(['--config', file]);
  },
  // What the tests have apps try, and the app that crashes.
  /probe-path|^Framing .*frame-src|start is not defined/,
);

/** The test's app in this place, once it has its result. */
async function probeIn(place: Locator) {
  const heading = appIn(place).getByRole('heading', { name: 'Ready' });
  await heading.waitFor();
  const asks = (method: string, params: object) =>
    heading.evaluate((_, given) => ask(given.method, given.params), { method, params });
  return {
    heading,
    asks,
    calls: (name: string) => asks('tools/call', { name }),
    heard: () => heading.evaluate(() => JSON.stringify(heard)),
  };
}

const showProbe = async (page: Page, domains = '') =>
  probeIn(await runTool(page, 'own__show', { domains }));
const saying = (text: string) => ({ content: [{ type: 'text', text }] });
const refusal = { message: expect.stringContaining('that this app may call') };

test('runs an example app from npm, and loads the bridge only then', async (context) => {
  const { page } = await visit(context, 'Tools');
  const scripts = () => page.evaluate(() => performance.getEntries().map(({ name }) => name));
  await shows(await runTool(page, 'own__report'), /modelcontextprotocol\/ui[\s\S]*profile=mcp-app/);
  expect((await scripts()).join()).not.toContain('/app-frame-');

  const result = await runTool(page, 'example__get-time');
  const app = appIn(result);
  const time = app.locator('#server-time');
  await shows(time, /^\d{4}-/);
  expect((await scripts()).join()).toContain('/app-frame-');
  const first = await time.innerText();
  await app.getByRole('button', { name: 'Get Server Time' }).click();
  await expect
    .poll(async () => Date.parse(await time.innerText()))
    .toBeGreaterThan(Date.parse(first));
  await app.getByRole('button', { name: 'Send Log' }).click();
  await result.getByText(/^Log, /).click();
  await shows(result, 'info: This is log text.');
  await button(result, 'Close the app').click();
});

test("keeps an app to its own server's tools that are meant for it, through the guards", async (context) => {
  const { page } = await visit(context, 'Tools');
  const probe = await showProbe(page);
  expect(await probe.calls('for_app')).toEqual(saying('own ran for_app'));
  for (const name of ['only_other', 'other__only_other', 'own__for_app', 'for_model', 'denied']) {
    expect(await probe.calls(name)).toMatchObject(refusal);
  }
  expect(await probe.asks('resources/read', { uri: 'note://own' })).toMatchObject({
    contents: [{ text: 'The note of own' }],
  });
  expect(await probe.asks('resources/read', { uri: 'note://other' })).toMatchObject({
    message: expect.stringContaining('No such thing'),
  });
  for (const [answer, outcome] of [
    ['Deny', { code: expect.any(Number) }],
    ['Allow', saying('own ran asking')],
  ] as const) {
    const calling = probe.calls('asking');
    await button(page.getByRole('dialog', { name: 'Allow own__asking?' }), answer).click();
    expect(await calling).toMatchObject(outcome);
  }
});

test('holds to that on the server, and as the acting caller', async (context) => {
  const { page, url } = await visit(context, 'Tools');
  await actAs(page, { Id: 'u1', Roles: 'guest', Session: 's1' });
  const probe = await showProbe(page);
  expect(await probe.calls('only_own')).toEqual(saying('own ran only_own'));
  expect(await probe.calls('for_app')).toMatchObject(refusal);

  const app = (await page.locator('iframe:visible').getAttribute('src'))?.split('/').at(-1);
  async function callAs(caller: string, name: string) {
    const socket = new WebSocket(`${url}&caller=${caller}&role=guest&session=s1`);
    onTestFinished(() => socket.terminate());
    await once(socket, 'open');
    const params = { app, name, args: {} };
    socket.send(JSON.stringify({ type: 'request', id: 1, method: 'callFromApp', params }));
    return new Promise((resolve) =>
      socket.on('message', (data) => {
        const { id, result, error } = JSON.parse(String(data));
        if (id === 1) resolve(result ?? error);
      }),
    );
  }
  expect(await callAs('u1', 'only_own')).toEqual(saying('own ran only_own'));
  expect(await callAs('u1', 'for_model')).toMatchObject(refusal);
  expect(await callAs('u2', 'only_own')).toMatchObject({ code: 'NOT_FOUND' });
  await backToHost(page);
});

test('lets an app reach the origins that it declared, and neither others nor the token', async (context) => {
  const { page, url } = await visit(context, 'Tools');
  const { origin, searchParams } = new URL(url);
  const reached: string[] = [];
  const serve = (name: string) =>
    serveOnLoopback((_, response) => {
      reached.push(name);
      response.writeHead(200, { 'access-control-allow-origin': '*' }).end();
    });
  const [declared, undeclared] = await Promise.all([serve('declared'), serve('undeclared')]);
  const probe = await showProbe(page, `${declared}|${origin}|${declared}; img-src ${undeclared}`);
  await shows(page.getByRole('alert'), /playground's own address[\s\S]*is not an address/);

  const fetches = (target: string) =>
    probe.heading.evaluate(
      (_, to) => fetch(`${to}/probe-path`, { mode: 'no-cors' }).then(Boolean, () => false),
      target,
    );
  expect([await fetches(declared), await fetches(undeclared)]).toEqual([true, false]);
  await probe.heading.evaluate(
    (_, to) =>
      new Promise((onerror) => Object.assign(new Image(), { onerror, src: `${to}/probe-path` })),
    undeclared,
  );
  await fetches(origin);
  await page.getByText(/^Log, /).click();
  await shows(page.getByRole('region', { name: 'App' }), `(connect-src) blocked ${origin}/`);

  const known = await probe.heading.evaluate(() => {
    const tries = [() => top?.location.href, () => parent.document.URL, () => document.cookie];
    const denied = tries.map((read) => {
      try {
        return read();
      } catch (error) {
        return (error as Error).name;
      }
    });
    const { referrer, baseURI } = document;
    return { denied, open: [referrer, baseURI, window.name, ...location.ancestorOrigins], heard };
  });
  expect(known.denied).toEqual(['SecurityError', 'SecurityError', 'SecurityError']);
  expect(JSON.stringify(known)).not.toContain(searchParams.get('token'));

  // The frame's own address is under the policy too.
  const leaving = page.waitForEvent('console', (line) => line.text().includes('frame-src'));
  await probe.heading.evaluate((_, to) => location.assign(`${to}/probe-path`), undeclared);
  await leaving;
  expect(reached).toEqual(['declared']);
  await button(page, 'Close the app').click();
});

test('gives an app no way to send a message to another', async (context) => {
  const { page } = await visit(context, 'Tools');
  const first = await showProbe(page);
  const second = await probeIn(await runTool(page, 'other__show'));
  await second.heading.evaluate(() => {
    const sendDown = (to: Window): void => {
      to.postMessage({ jsonrpc: '2.0', method: 'from-another-app' }, '*');
      for (const frame of Array.from({ length: to.length }, (_, index) => to[index]))
        if (frame) sendDown(frame);
    };
    if (top) sendDown(top);
  });
  await openTool(page, 'own__show');
  await first.calls('for_app');
  expect(await first.heard()).not.toContain('from-another-app');
});

test('follows size and theme, asks before a link is opened, and tears the app down', async (context) => {
  const { page } = await visit(context, 'Tools');
  const probe = await showProbe(page);
  await probe.heading.evaluate(() => tell('ui/notifications/size-changed', { height: 123 }));
  await expect
    .poll(() => page.locator('iframe:visible').boundingBox())
    .toMatchObject({ height: 123 });
  await page.emulateMedia({ colorScheme: 'dark' });
  await expect.poll(probe.heard).toContain('"theme":"dark"');

  expect(await probe.asks('ui/open-link', { url: 'javascript:void 0' })).toHaveProperty('code');
  const url = `${await serveOnLoopback((_, response) => void response.end('Linked'))}/`;
  const opening = probe.asks('ui/open-link', { url });
  const tab = page.context().waitForEvent('page');
  await button(page, 'Open in a new tab').click();
  expect(await opening).toEqual({});
  await shows((await tab).locator('body'), 'Linked');
  expect(await (await tab).evaluate(() => [opener, document.referrer])).toEqual([null, '']);
  await (await tab).close();

  // It runs on while another view is open.
  await probe.heading.evaluate(() => localStorage.setItem('mark', 'kept'));
  await goTo(page, 'Activity');
  await goTo(page, 'Tools');
  expect(await probe.heading.evaluate(() => localStorage.getItem('mark'))).toBe('kept');

  const result = await runTool(page, 'other__show');
  await probeIn(result);
  await button(result, 'Close the app').click();
  await page.getByTitle('The app of other__show').waitFor({ state: 'detached' });
  await shows(await runTool(page, 'other__report'), /"show",\s+"save"/);
});

test.for([
  ['missing', /ui:\/\/missing of own could not be read: .*No such thing/],
  ['plain', 'has the type "text/plain". Its server must send text/html;profile=mcp-app'],
  ['crashing', /failed before it had started: .*start is not defined/],
] as const)('says what is wrong with an app that is %s', async ([name, message], context) => {
  const { page } = await visit(context, 'Tools');
  const result = await runTool(page, `own__${name}`);
  await shows(result.getByRole('alert'), message);
  await shows(result, `own ran ${name}`);
});

test('shows an app in the chat, which gets its context and message but not its own tools', async (context) => {
  const model = await startModel('own__show', { domains: 'example.com' });
  const { page, url } = await visit(context, 'Chat');
  // Under the playground's other name, the page and its frames swap origins.
  await page.goto(`${url.replace('127.0.0.1', 'localhost')}#chat`);
  await button(page, 'Choose a model').click();
  await page.getByLabel('Base URL').fill(model.baseUrl);
  await page.getByLabel('Model', { exact: true }).fill('small');
  await button(page, 'Save').click();
  await page.getByRole('dialog').waitFor({ state: 'detached' });
  await page.getByRole('textbox', { name: 'Message' }).fill('Show it');
  await page.keyboard.press('Enter');
  const probe = await probeIn(page.getByRole('log'));
  expect(await probe.heard()).toContain('"arguments":{"domains":"example.com"}');
  // The proxy now has the origin that this tab's page had before, and the app has none.
  for (const storage of ['sessionStorage', 'localStorage'] as const) {
    const reading = probe.heading.evaluate((_, name) => parent[name].length, storage);
    await expect(reading).rejects.toThrow('SecurityError');
  }
  expect(model.requests[0]?.tools).toContain('own__for_model');
  expect(model.requests[0]?.tools).not.toContain('own__for_app');

  for (const text of ['Row 1 is chosen', 'Row 2 is chosen']) {
    expect(await probe.asks('ui/update-model-context', saying(text))).toEqual({});
  }
  const sending = probe.asks('ui/message', { role: 'user', ...saying('Explain this row') });
  await button(page, 'Send to the chat').click();
  expect(await sending).toEqual({});
  await expect.poll(() => model.histories.length).toBe(4);
  const told = JSON.stringify(model.histories[2]);
  expect(told).toMatch(/Row 2 is chosen.*Explain this row/);
  expect(told).not.toContain('Row 1');
  await shows(page.getByRole('log'), 'What the app of own__show told the model');
});
