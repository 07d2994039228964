import { ToolyardError } from '@toolyard/core';

/**
 * The `CONFIG_INVALID` for a part that cannot find a file or library of its package, as happens once
 * the package has been bundled into a program. `part` begins the message, as in "Code mode".
 */
export function notInBundle(part: string, packageName: string, cause: unknown): ToolyardError {
  const message =
    `${part} needs files that a bundle cannot hold. If this program is bundled, mark ${packageName} ` +
    `(or all of toolyard) as external and install it beside the bundle. Otherwise, install ${packageName} again.`;
  return new ToolyardError('CONFIG_INVALID', message, { cause });
}
