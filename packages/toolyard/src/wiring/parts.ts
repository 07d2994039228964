import type { Launcher, ManagerParts } from '@toolyard/core';
import type { ToolyardOptions } from '../options.js';
import type { BuiltSections } from '../sections/built-sections.js';
import { defaultTransports } from './transports.js';

/** The parts that no section makes. They are made once, so that a reload replaces no extension. */
export function defaultParts(options: ToolyardOptions): ManagerParts {
  const container: Launcher = {
    start: async (spec, context) => (await docker()).start(spec, context),
  };
  let launcher: Launcher | undefined;
  async function docker(): Promise<Launcher> {
    const { dockerLauncher } = await import('@toolyard/launcher-docker');
    launcher ??= dockerLauncher({ environment: options.environment });
    return launcher;
  }
  return { transports: defaultTransports(options), launchers: { container } };
}

/** Puts the defaults, the sections' parts and the host's together. Where only one can hold, the host's does. */
export function combineParts(
  defaults: ManagerParts,
  sections: BuiltSections,
  host: ManagerParts,
): ManagerParts {
  const [outer, inner] = [sections.placed('outer'), sections.placed('inner')];
  // The config's guards come last, so that they check a launch as the host's guards have left it.
  const chain = [...outer, host, ...inner];
  const ranked = [defaults, ...inner, ...outer, host];
  const transports = ranked.flatMap((parts) => parts.transports ?? []);
  const last = <Part>(pick: (parts: ManagerParts) => Part | undefined) =>
    ranked.map(pick).findLast((part) => part !== undefined);
  return {
    transports: [...new Map(transports.map((transport) => [transport.type, transport])).values()],
    guards: chain.flatMap((parts) => parts.guards ?? []),
    middleware: chain.flatMap((parts) => parts.middleware ?? []),
    launchers: {
      host: last((parts) => parts.launchers?.host),
      container: last((parts) => parts.launchers?.container),
    },
    container: last((parts) => parts.container),
    model: last((parts) => parts.model),
  };
}
