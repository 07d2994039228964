import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { fileURLToPath } from 'node:url';
import { onTestFinished } from 'vitest';

const SERVER = fileURLToPath(new URL('./digits-server.mjs', import.meta.url));

/** Two ids that round to the same number. */
export const ID = '8123456789012345677';
export const NEIGHBOUR = '8123456789012345678';

export const onStdio = { type: 'stdio', cmd: process.execPath, args: [SERVER, 'stdio'] };

/** The server's entries on stdio, on HTTP with JSON, and on HTTP with events. */
export async function onEveryWire() {
  const child = spawn(process.execPath, [SERVER, 'http']);
  onTestFinished(() => void child.kill());
  const origin = String(await once(child.stdout, 'data')).trim();
  const at = (path: string) => ({ type: 'streamable_http', uri: origin + path });
  return { s: onStdio, json: at('/json'), sse: at('/sse') };
}
