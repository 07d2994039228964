import { mkdirSync, symlinkSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { parseJson } from '@toolyard/core/json';
import { encodeMessage } from '@toolyard/sdk/jsonrpc';
import { memoryCheck } from './memory-check.js';
import { type Message, OUT_OF_MEMORY_EXIT, toRpcError } from './protocol.js';
import { ModuleServer } from './serve-module.js';
import { usageMeter } from './usage-meter.js';

// Arguments: the module, its memory limit in MB, then pairs of a link to make and its target.
const [entry = '', memoryMb, ...links] = process.argv.slice(2);
const MAX_PRINTED_CHARS = 64 * 1024;

// Writing waits for the host, or a plugin that logs in a loop would fill its own memory with it.
for (const stream of [process.stdout, process.stderr])
  Reflect.get(stream, '_handle')?.setBlocking?.(true);

const write = process.stdout.write.bind(process.stdout);
const isWithinLimit = memoryCheck(Number(memoryMb));
const usage = usageMeter();
let receivedAt = 0;
let printed = '';

const server = new ModuleServer(load, send);

function load() {
  for (let at = 0; at < links.length; at += 2) {
    const [link = '', target = ''] = links.slice(at);
    mkdirSync(dirname(link), { recursive: true });
    symlinkSync(target, link, 'junction');
  }
  return import(pathToFileURL(resolve(entry)).href);
}

function send(message: Message): void {
  if (message.method === undefined) {
    flushPrinted();
    if (!isWithinLimit(performance.now() - receivedAt)) process.exit(OUT_OF_MEMORY_EXIT);
    message.usage = usage();
  }
  write(`${encodeMessage(message)}\n`);
}

function flushPrinted(): void {
  if (printed !== '') server.link.notify('output', { call: server.currentCall, text: printed });
  printed = '';
}

// Standard output carries the protocol, so what the plugin prints travels inside it.
process.stdout.write = (chunk: string | Uint8Array, ...rest: unknown[]) => {
  printed += typeof chunk === 'string' ? chunk : Buffer.from(chunk).toString();
  if (printed.endsWith('\n') || printed.length > MAX_PRINTED_CHARS) flushPrinted();
  const done = rest.at(-1);
  if (typeof done === 'function') process.nextTick(done);
  return true;
};

// A promise that an earlier call left behind must not end the one that runs now.
process.on('unhandledRejection', (reason) => {
  const message = `Unhandled rejection: ${toRpcError(reason).message}`;
  server.link.notify('log', { level: 'error', message });
});

let unfinished = '';
process.stdin.setEncoding('utf8');
process.stdin.on('end', () => process.exit(0));
process.stdin.on('data', (chunk: string) => {
  let from = 0;
  for (let end = chunk.indexOf('\n'); end >= 0; end = chunk.indexOf('\n', from)) {
    const message = parseJson(unfinished + chunk.slice(from, end)) as Message;
    unfinished = '';
    from = end + 1;
    if (message.method === 'call') receivedAt = performance.now();
    server.receive(message);
  }
  unfinished += chunk.slice(from);
});

process.on('uncaughtException', (thrown) => {
  server.link.notify('log', { level: 'debug', message: String(thrown?.stack) });
  process.stderr.write(`Uncaught: ${toRpcError(thrown).message}\n`, () => process.exit(1));
});
