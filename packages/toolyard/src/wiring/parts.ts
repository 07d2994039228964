import type { Launcher, ManagerParts } from '@toolyard/core';
import { lazyImport } from '@toolyard/sdk';
import type { BuiltSections } from '../sections/built-sections.js';
import type { HostOptions } from '../sections/table.js';
import { lazySandbox, type RunningConfig } from './lazy-sandbox.js';
import { defaultTransports } from './transports.js';

/** The parts that no section makes. They are made once, so that a reload replaces no extension. */
export function defaultParts(
  options: HostOptions,
  protectedPaths: (workingDirectory: string, forSandbox?: boolean) => Promise<string[]>,
  running: Omit<RunningConfig, 'protectedPaths'>,
): ManagerParts {
  const docker = lazyImport(async () => {
    const { dockerLauncher } = await import('@toolyard/launcher-docker');
    return dockerLauncher({ environment: options.environment });
  });
  const container: Launcher = {
    start: async (spec, context) => (await docker()).start(spec, context),
  };
  const sandbox = lazySandbox({
    ...running,
    protectedPaths: (folder) => protectedPaths(folder, true),
  });
  return {
    transports: defaultTransports(options, protectedPaths),
    launchers: { container, sandbox },
  };
}

/** The defaults, with a new transport for each in-process type whose definitions or bridge have changed. */
export function renewDefaults(
  defaults: ManagerParts,
  before: HostOptions,
  options: HostOptions,
  protectedPaths: (workingDirectory: string) => Promise<string[]>,
): ManagerParts {
  const changed = new Set(
    [
      differ(before.builtins, options.builtins) && 'builtin',
      differ(before.platforms, options.platforms) && 'platform',
      before.bridge !== options.bridge && 'frontend',
    ].filter((type) => type !== false),
  );
  if (changed.size === 0) return defaults;
  const kept = (defaults.transports ?? []).filter(({ type }) => !changed.has(type));
  const made = defaultTransports(options, protectedPaths).filter(({ type }) => changed.has(type));
  return { ...defaults, transports: [...kept, ...made] };
}

function differ(before: readonly object[] = [], now: readonly object[] = []): boolean {
  return before.length !== now.length || before.some((each, index) => each !== now[index]);
}

/**
 * Puts the defaults, the sections' parts and the host's together. Where only one can hold, the host's
 * does. `last` is for the end of the chain, so that the config's guards check a launch as all others
 * have left it.
 */
export function combineParts(
  defaults: ManagerParts,
  sections: BuiltSections,
  host: ManagerParts,
): { first: ManagerParts; last: ManagerParts } {
  const [outer, inner] = [sections.placed('outer'), sections.placed('inner')];
  const ranked = [defaults, ...inner, ...outer, host];
  const transports = ranked.flatMap((parts) => parts.transports ?? []);
  const winner = <Part>(pick: (parts: ManagerParts) => Part | undefined) =>
    ranked.map(pick).findLast((part) => part !== undefined);
  const first = {
    ...chainOf([...outer, host]),
    transports: [...new Map(transports.map((transport) => [transport.type, transport])).values()],
    launchers: {
      host: winner((parts) => parts.launchers?.host),
      container: winner((parts) => parts.launchers?.container),
      sandbox: winner((parts) => parts.launchers?.sandbox),
    },
    container: winner((parts) => parts.container),
    sandbox: winner((parts) => parts.sandbox),
    model: winner((parts) => parts.model),
  };
  return { first, last: chainOf(inner) };
}

function chainOf(all: readonly ManagerParts[]): ManagerParts {
  return {
    guards: all.flatMap((parts) => parts.guards ?? []),
    middleware: all.flatMap((parts) => parts.middleware ?? []),
  };
}
