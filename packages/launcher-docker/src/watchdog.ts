import { spawn } from 'node:child_process';
import { once } from 'node:events';
import type { Address } from './engine.js';

/** Inline, so that it survives bundling. It tries again because a `create` may be under way. */
const PROGRAM = `
let input = '';
process.stdin.on('data', (chunk) => { input += chunk; }).on('end', () => {
  const { address: { protocol, ...address }, name } = JSON.parse(input);
  const remove = (left) => {
    const again = () => left > 0 && setTimeout(remove, 500, left - 1);
    const path = '/containers/' + name + '?force=true&v=true';
    const request = require(protocol).request({ ...address, method: 'DELETE', path, timeout: 30000 });
    request.on('response', (response) => response.resume().statusCode === 204 || again());
    request.on('timeout', () => request.destroy()).on('error', again).end();
  };
  remove(10);
});`;

/**
 * Starts a process that removes the container if this one dies, which it learns from the end of its
 * input. Gives the function that calls it off.
 */
export async function startWatchdog(address: Address, name: string): Promise<() => Promise<void>> {
  const child = spawn(process.execPath, ['-e', PROGRAM], {
    detached: true,
    windowsHide: true,
    stdio: ['pipe', 'ignore', 'ignore'],
    env: { ELECTRON_RUN_AS_NODE: '1', SystemRoot: process.env.SystemRoot },
  });
  await once(child, 'spawn');
  const ended = new Promise<void>((resolve) => child.once('exit', () => resolve()));
  await new Promise((resolve, reject) => {
    child.stdin.on('error', reject).write(JSON.stringify({ address, name }), resolve);
  });
  return () => {
    child.kill('SIGKILL');
    return ended;
  };
}
