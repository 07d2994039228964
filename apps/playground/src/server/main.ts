import { resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { messageOf } from '@toolyard/core';
import { openInBrowser } from './http/open-in-browser.js';
import { type PlaygroundOptions, startPlayground } from './playground.js';

const USAGE = `Usage: npm start -- [--config FILE] [--port N] [--no-open]

  --config FILE  Run this config in place of the samples.
  --port N       Listen on this port of 127.0.0.1. Default: any free one.
  --no-open      Do not open a browser.`;

function readArguments(): PlaygroundOptions & { open: boolean } {
  const { values } = parseArgs({
    options: {
      config: { type: 'string' },
      port: { type: 'string', default: '0' },
      'no-open': { type: 'boolean' },
      help: { type: 'boolean', short: 'h' },
    },
  });
  if (values.help) {
    console.log(USAGE);
    process.exit(0);
  }
  const port = Number(values.port);
  if (!/^\d+$/.test(values.port) || port > 65_535) {
    throw new Error(`--port takes a number from 0 to 65535, not "${values.port}".`);
  }
  // `npm start` moves to the project's root, and keeps the user's folder in INIT_CWD.
  const { INIT_CWD = '', npm_lifecycle_event } = process.env;
  const workingDirectory = resolve(npm_lifecycle_event === 'start' ? INIT_CWD : '');
  const config = values.config === undefined ? undefined : resolve(workingDirectory, values.config);
  return { config, port, workingDirectory, open: !values['no-open'] && process.stdout.isTTY };
}

function fail(message: string): never {
  console.error(message);
  process.exit(2);
}

let options: ReturnType<typeof readArguments>;
try {
  options = readArguments();
} catch (error) {
  fail(`${messageOf(error)}\n\n${USAGE}`);
}

const starting = startPlayground(options).catch((error) => fail(messageOf(error)));
// The listeners stay, since npm passes on the signal that the terminal has already sent.
void new Promise((stop) => {
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(signal, stop);
}).then(async () => {
  await (await starting).close();
  process.exit(0);
});

const { url } = await starting;
console.log(`Toolyard playground: ${url}`);
console.error('Whoever has this address can run programs as you. Press Ctrl-C to stop.');
if (options.open) {
  await openInBrowser(url).catch((error) =>
    console.error(`No browser opened: ${messageOf(error)}`),
  );
}
