import type { Config, Problem } from '@toolyard/config';
import { messageOf, nearNames } from '@toolyard/core';
import { createPolicy } from '@toolyard/policy';
import { searchFromConfig } from '@toolyard/search';
import type { ToolyardOptions } from '../options.js';
import { baseFolderOf } from './config-source.js';
import { buildGuards } from './guards.js';
import { parseContainerSection } from './launchers.js';
import { parseStoreSection } from './stores.js';
import { buildTelemetry } from './telemetry.js';
import { parseTransportsSection } from './third-party-transports.js';
import { defaultTransports } from './transports.js';

/** What `createToolyard` would find wrong beyond the entries themselves, without starting anything. */
export async function checkSections(config: Config, options: ToolyardOptions): Promise<Problem[]> {
  const checks: Record<keyof Config['sections'], (raw: unknown) => unknown> = {
    transports: parseTransportsSection,
    guards: (raw) => buildGuards(raw, options),
    policy: createPolicy,
    container: parseContainerSection,
    search: searchFromConfig,
    store: parseStoreSection,
    telemetry: buildTelemetry,
    model: async (raw) => (await import('@toolyard/models')).modelFromConfig(raw),
    plugins: async (raw) =>
      (await import('@toolyard/plugins')).loadPlugins(raw, { baseFolder: baseFolderOf(options) }),
    gateway: async (raw) => (await import('@toolyard/gateway')).gatewayFromConfig(raw),
  };
  const problems: Problem[] = [];
  const sections = new Map(Object.entries(config.sections));
  for (const [name, check] of Object.entries(checks).filter(([name]) => sections.has(name))) {
    try {
      await check(sections.get(name));
    } catch (error) {
      problems.push({ severity: 'error', message: messageOf(error) });
    }
  }
  return sections.has('transports') ? problems : [...problems, ...unknownTypes(config)];
}

function unknownTypes({ extensions, problems }: Config): Problem[] {
  const types = defaultTransports({}).map(({ type }) => type);
  return extensions
    .filter(
      ({ type, enabled, name }) =>
        enabled &&
        !types.includes(type) &&
        !problems.some(({ extension, severity }) => extension === name && severity === 'error'),
    )
    .map(({ name, type }) => {
      const [near] = nearNames(type, types);
      const mend = near
        ? `Did you mean "${near}"?`
        : `Use one of ${types.join(', ')}, or name its package under "transports".`;
      return {
        severity: 'error',
        extension: name,
        message: `Extension "${name}" has the unknown type "${type}". ${mend}`,
      };
    });
}
