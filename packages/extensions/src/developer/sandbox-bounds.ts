import type { SandboxConfig } from '@toolyard/core';
import { toolyardHome } from '@toolyard/sdk/node';
import { absolute, contains, follow } from './paths.js';

/**
 * The file tools run in the host's process, out of the sandbox's reach, so they keep to its paths by
 * this check. As in the sandbox, the innermost path that holds a file decides.
 */
export async function checkSandbox(
  { read = [], write = [] }: SandboxConfig,
  folder: string,
  real: string,
  need: 'read' | 'write',
): Promise<void> {
  const innermost = async (paths: readonly string[]) => {
    const roots = await Promise.all(paths.map((path) => follow(absolute(folder, path))));
    return Math.max(0, ...roots.filter((root) => contains(root, real)).map((root) => root.length));
  };
  if (await innermost([toolyardHome()]))
    throw new Error(`${real} is in Toolyard's home, which no sandbox sees.`);
  const [readable, writable] = await Promise.all([innermost(read), innermost(write)]);
  if (need === 'read' ? readable + writable > 0 : writable > 0 && writable >= readable) return;
  throw new Error(
    `The sandbox does not allow a ${need} of ${real}. The user can allow it under "sandbox.${need}" in the developer extension's entry.`,
  );
}
