import type { Config } from '@toolyard/config';
import { type ExtensionStatus, extensionKey } from '@toolyard/core';

const REMOTE = ['streamable_http', 'legacy_sse', 'sse', 'openapi'];
const IN_HOST = ['builtin', 'platform', 'frontend'];

/** How much of an extension a sandbox holds. */
export type Confinement = 'whole' | 'shell' | 'processes' | 'none';

export const CONFINEMENT_TEXT: Record<Confinement, string> = {
  whole: 'sandboxed',
  shell: 'shell sandboxed, file tools held to its paths',
  processes: 'sandboxed where it starts a process',
  none: 'not sandboxed',
};

/** Gives `undefined` if neither the entry nor the config asks for a sandbox, or the server is remote. */
export function confinementOf(
  { name, type }: ExtensionStatus,
  config: Config,
): Confinement | undefined {
  const own = config.extensions.find((entry) => entry.name === name)?.sandbox;
  const shared = config.sections.sandbox;
  if (config.invalid.some((entry) => entry.name === name)) return undefined;
  if ((!own && !shared) || REMOTE.includes(type)) return undefined;
  if (own === false) return 'none';
  if (type === 'stdio' || type === 'inline_python') return 'whole';
  if (type === 'builtin' && extensionKey(name) === 'developer') return 'shell';
  return IN_HOST.includes(type) ? 'none' : 'processes';
}
