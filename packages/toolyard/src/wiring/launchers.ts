import {
  type ContainerConfig,
  commonConfigSchema,
  type Launcher,
  parseSection,
} from '@toolyard/core';
import { hostLauncher } from '@toolyard/sdk/node';
import type { ToolyardOptions } from '../options.js';

export function buildLaunchers(
  { launchers, environment }: ToolyardOptions,
  searchPaths: readonly string[],
): { host: Launcher; container: Launcher } {
  let docker: Promise<Launcher> | undefined;
  return {
    host: launchers?.host ?? hostLauncher({ searchPaths }),
    container: launchers?.container ?? {
      async start(spec, context) {
        docker ??= import('@toolyard/launcher-docker').then(({ dockerLauncher }) =>
          dockerLauncher({ environment }),
        );
        return (await docker).start(spec, context);
      },
    },
  };
}

/** The container of every extension that names none of its own. */
export function parseContainerSection(raw: unknown): ContainerConfig | undefined {
  return parseSection('container', commonConfigSchema.shape.container, raw) || undefined;
}
