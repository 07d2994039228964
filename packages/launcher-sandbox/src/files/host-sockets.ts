import { readFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { ifReachable, trace } from './trace.js';
import type { View } from './view.js';

/**
 * A socket can be connected to even through a read-only mount. This hides those that are bound now,
 * as the kernel lists them, which takes no search through the folders.
 */
export function hideSockets(view: View, named: readonly string[]): void {
  const table = ifReachable(() => readFileSync('/proc/net/unix', 'utf8')) ?? '';
  const paths = [...table.matchAll(/^\S+:(?: +\S+){6} (\/.*)$/gm)].map(([, path = '']) => path);
  for (const path of new Set(paths)) {
    const found = trace(path);
    if (found?.stats.isSocket() && view.shows(dirname(found.real)) && !named.includes(found.real))
      view.set(found.real, 'hidden');
  }
}
