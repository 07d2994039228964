import { createPolicy } from '@toolyard/policy';
import { searchFromConfig } from '@toolyard/search';
import { systemSecretStore } from '@toolyard/store-keyring';
import { ConfiguredManager } from './configured-manager.js';
import type { ToolyardOptions } from './options.js';
import type { Toolyard } from './toolyard.js';
import { baseFolderOf, readConfig } from './wiring/config-source.js';
import { buildGuards, ConfiguredGuards } from './wiring/guards.js';
import { buildLaunchers, parseContainerSection } from './wiring/launchers.js';
import { openStore } from './wiring/stores.js';
import { buildTelemetry } from './wiring/telemetry.js';
import { loadTransports } from './wiring/third-party-transports.js';
import { defaultTransports } from './wiring/transports.js';

/**
 * Makes a manager with every transport, the blocklist, the malware check, validation and saved
 * state, and begins to start the config's extensions without waiting for them. Rejects with
 * `CONFIG_INVALID` only if the file or one of its sections cannot be read.
 */
export async function createToolyard(options: ToolyardOptions = {}): Promise<Toolyard> {
  const config = await readConfig(options);
  const { sections } = config;
  const baseFolder = baseFolderOf(options);
  const environment = options.environment ?? process.env;
  const secrets = options.secrets ?? systemSecretStore();
  const ownStore = options.store
    ? undefined
    : await openStore(sections.store, secrets, environment);
  const store = options.store ?? ownStore;

  const guards = new ConfiguredGuards(await buildGuards(sections.guards, options, store));
  const policy = createPolicy(sections.policy);
  const telemetry = await buildTelemetry(sections.telemetry);
  const search = searchFromConfig(sections.search);
  const model =
    options.model ??
    (sections.model
      ? (await import('@toolyard/models')).modelFromConfig(sections.model, { environment, secrets })
      : undefined);
  const plugins =
    sections.plugins || options.services
      ? await (await import('@toolyard/plugins')).loadPlugins(sections.plugins ?? {}, {
          baseFolder,
          environment,
          rollouts: policy.rollouts,
          services: options.services,
        })
      : undefined;
  const thirdParty = await loadTransports(sections.transports, baseFolder);
  const transports = [
    ...defaultTransports(options),
    ...thirdParty.transports,
    ...(plugins ? [plugins.transport] : []),
    ...(options.transports ?? []),
  ];

  return new ConfiguredManager(
    {
      ...options,
      store,
      secrets,
      model,
      transports: [...new Map(transports.map((transport) => [transport.type, transport])).values()],
      // Ours come last, so that they check a launch as the host's guards have left it.
      guards: [...(options.guards ?? []), guards],
      middleware: [
        ...search.middleware,
        ...(plugins ? [plugins.middleware] : []),
        ...(options.middleware ?? []),
        ...policy.middleware,
        ...telemetry,
      ],
      launchers: buildLaunchers(options, config.searchPaths),
      container: options.container ?? parseContainerSection(sections.container),
    },
    {
      options,
      config: { ...config, problems: [...config.problems, ...thirdParty.problems] },
      guards,
      store,
      rollouts: policy.rollouts,
      search,
      plugins,
      closeStore: async () => ownStore?.close?.(),
    },
  );
}
