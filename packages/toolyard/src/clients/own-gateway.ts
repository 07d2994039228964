import { type ExtensionConfig, extensionKey } from '@toolyard/core';

const PROGRAM =
  /(?:^|[\s/\\"'])toolyard(?:\.(?:[cm]?js|cmd|exe)|@[^\s/\\]+|[/\\](?:dist|bundle)[/\\]cli\.js)?["']?\s(?:.*\s)?serve(?:$|[\s"';])/is;
const LOOPBACK = /^https?:\/\/(?:localhost|127\.0\.0\.1|\[::1\])[:/]/i;

/** Whether an entry starts Toolyard's gateway, or is named after it and connects to this machine. */
export function isOwnGateway({ name, cmd, args, uri }: ExtensionConfig): boolean {
  if (typeof uri === 'string') return extensionKey(name) === 'toolyard' && LOOPBACK.test(uri);
  return PROGRAM.test([cmd, args].flat().join(' '));
}
