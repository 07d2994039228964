// A thread that runs scripts, one after the other.
import { readFile } from 'node:fs/promises';
import { createRequire } from 'node:module';
import { parentPort, workerData } from 'node:worker_threads';
import type { FromThread, ToThread } from '../messages.js';
import { prepareSource } from './prepare-source.js';
import { type Engine, Sandbox } from './sandbox.js';

const wasmPath = createRequire(import.meta.url).resolve('quickjs-wasi/quickjs.wasm');
const guest = await readFile(new URL('./guest.js', import.meta.url), 'utf8');
const engine: Engine = {
  wasm: workerData ?? (await WebAssembly.compile(await readFile(wasmPath))),
  guest: `(function (outside, inside) {'use strict';\n${guest}\n})`,
};
let sandbox: Sandbox | undefined;

function post(message: FromThread): void {
  if (message.type === 'end') sandbox = undefined;
  parentPort?.postMessage(message);
}

parentPort?.on('message', async (message: ToThread) => {
  if (message.type === 'answer') return sandbox?.answer(message);
  sandbox = await Sandbox.open(engine, message, post);
  sandbox.start();
});
// The parsers' first use is slow, and is not the first script's doing.
prepareSource('return 1;');
post({ type: 'ready', wasm: engine.wasm });
