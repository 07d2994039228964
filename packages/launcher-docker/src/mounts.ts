import { resolve } from 'node:path';
import { type Mount, ToolyardError } from '@toolyard/core';
import { expandHome } from '@toolyard/sdk/node';

const SHORT_FORM = /^((?:[a-zA-Z]:[\\/])?[^:]+)(?::(\/[^:]*))?(?::(ro|rw))?$/;

/** A mount with an absolute source. With no target, it has the same path inside. */
export function resolveMount(mount: string | Mount, workingDirectory: string): Required<Mount> {
  const absolute = (path: string) => resolve(workingDirectory, expandHome(path));
  if (typeof mount !== 'string') {
    return { source: absolute(mount.source), target: mount.target, writable: !!mount.writable };
  }
  const [, source, target, mode] = SHORT_FORM.exec(mount) ?? [];
  if (source === undefined) {
    throw new ToolyardError(
      'CONFIG_INVALID',
      `the mount ${JSON.stringify(mount)} is not source[:target[:ro|rw]] with an absolute target, such as ./data:/data:rw.`,
    );
  }
  const samePath = absolute(source)
    .replace(/^([a-zA-Z]):/, '/$1')
    .replaceAll('\\', '/');
  return { source: absolute(source), target: target ?? samePath, writable: mode === 'rw' };
}
