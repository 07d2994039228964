import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { fileURLToPath } from 'node:url';
import { ExtensionManager } from '@toolyard/core';
import { build } from 'esbuild';
import { expect, onTestFinished, test } from 'vitest';
import { WebSocketServer } from 'ws';
import { openBrowser } from '../../../test-support/browser.js';
import { frontend, frontendBridge } from './index.js';

/** Serves each script, bundled for a browser, as a page at its path. */
async function serve(scripts: Record<string, string>) {
  const resolveDir = fileURLToPath(new URL('.', import.meta.url));
  const tsconfig = fileURLToPath(new URL('../tsconfig.json', import.meta.url));
  const files = new Map<string, string | undefined>();
  for (const [path, contents] of Object.entries(scripts)) {
    const stdin = { contents, resolveDir };
    const built = await build({ stdin, tsconfig, bundle: true, write: false, format: 'esm' });
    files.set(`${path}.js`, built.outputFiles[0]?.text);
  }
  const server = createServer(({ url = '' }, response) => {
    response.setHeader('content-type', files.has(url) ? 'text/javascript' : 'text/html');
    response.end(
      files.get(url) ?? `<button>Yes</button><script type=module src=${url}.js></script>`,
    );
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void server.close().closeAllConnections());
  return { server, origin: `http://127.0.0.1:${(server.address() as AddressInfo).port}` };
}

const UI = `
  import { connectFrontend } from './client/index.ts';
  const run = (args, { signal, progress }) => new Promise((resolve) => {
    document.title = args.question;
    document.querySelector('button').onclick = () => resolve({ confirmed: true });
    signal.onabort = () => { document.title = 'cancelled'; };
    progress({ progress: 1 });
  });
  const start = (channel) =>
    connectFrontend(channel, { extension: 'ui', tools: { confirm: { description: 'Asks', run } } });
`;

test('a page answers over a WebSocket, is cancelled, reloads and leaves', async (context) => {
  const browser = await openBrowser(context);
  const { server, origin } = await serve({ '/ui': `${UI} start(new WebSocket('/bridge'));` });
  const bridge = frontendBridge({ waitMs: 20_000 });
  new WebSocketServer({ server }).on('connection', (socket) => bridge.attach(socket));
  await using manager = new ExtensionManager({ transports: [frontend({ bridge })] });
  await manager.addExtension({ type: 'frontend', name: 'ui' });
  const page = await browser.newPage();
  await page.goto(`${origin}/ui`);
  await expect.poll(() => manager.listTools()).toMatchObject([{ name: 'confirm' }]);

  async function ask(question: string, signal?: AbortSignal) {
    const { result, notifications } = manager.dispatchToolCall('confirm', { question }, { signal });
    const outcome = result.catch((error: unknown) => error);
    await notifications[Symbol.asyncIterator]().next();
    expect(await page.title()).toBe(question);
    return { outcome };
  }

  const controller = new AbortController();
  const cancelled = await ask('Cancel?', controller.signal);
  controller.abort();
  expect(await cancelled.outcome).toMatchObject({ code: 'CANCELLED' });
  await expect.poll(() => page.title()).toBe('cancelled');

  const reloaded = await ask('Reload?');
  await page.reload();
  expect(await reloaded.outcome).toMatchObject({ code: 'OUTCOME_UNKNOWN' });

  const answered = await ask('Sure?');
  await page.click('button');
  expect(await answered.outcome).toMatchObject({ structuredContent: { confirmed: true } });

  const left = await ask('Leave?');
  await page.close();
  expect(await left.outcome).toMatchObject({ code: 'OUTCOME_UNKNOWN' });
});

test('a manager in a page reaches a frame that reloads, over a MessagePort', async (context) => {
  const browser = await openBrowser(context);
  const { origin } = await serve({
    '/ui': `${UI}
      const { port1, port2 } = new MessageChannel();
      parent.postMessage('port', location.origin, [port2]);
      start(port1);`,
    '/host': `
      import { ExtensionManager } from '@toolyard/core';
      import { frontend, frontendBridge } from './index.ts';
      const bridge = frontendBridge({ waitMs: 20000 });
      const manager = new ExtensionManager({ transports: [frontend({ bridge })] });
      const tools = [{ name: 'confirm', inputSchema: { type: 'object' } }];
      const added = manager.addExtension({ type: 'frontend', name: 'ui', tools });
      onmessage = ({ ports }) => bridge.attach(ports[0]);
      document.body.append(Object.assign(document.createElement('iframe'), { src: '/ui' }));
      window.ask = (question) => added
        .then(() => manager.callTool('confirm', { question }))
        .then((result) => result.structuredContent, (error) => error.code);`,
  });
  const page = await browser.newPage();
  await page.goto(`${origin}/host`);
  const title = () => page.evaluate('frames[0].document.title');

  const reloaded = page.evaluate('ask("Reload?")');
  await expect.poll(title).toBe('Reload?');
  await page.evaluate('frames[0].location.reload()');
  expect(await reloaded).toBe('OUTCOME_UNKNOWN');

  const answered = page.evaluate('ask("Sure?")');
  await expect.poll(title).toBe('Sure?');
  await page.frameLocator('iframe').locator('button').click();
  expect(await answered).toEqual({ confirmed: true });
});
