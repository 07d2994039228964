import { fileURLToPath } from 'node:url';
import { codeModeSection, type ScriptLimits } from '@toolyard/code-mode';
import type { Config, Problem } from '@toolyard/config';
import {
  containerSection,
  loadedPaths,
  namedTools,
  sandboxSection,
  transportsSection,
} from '@toolyard/config/host';
import {
  type Attachment,
  ExtensionManager,
  type Guard,
  type Handler,
  type Middleware,
  type SecretStore,
} from '@toolyard/core';
import { developer, extensionManager, todo } from '@toolyard/extensions';
import { dockerLauncher } from '@toolyard/launcher-docker';
import { sandboxLauncher } from '@toolyard/launcher-sandbox';
import { APPS } from '@toolyard/mcp/protocol';
import { type ChatModel, modelFromConfig } from '@toolyard/models';
import { loadPlugins, type PluginHost } from '@toolyard/plugins';
import { createPolicy, type Rollouts, shapingSection } from '@toolyard/policy';
import { hostLauncher, resolveSearchPaths } from '@toolyard/sdk/node';
import { searchFromConfig, type ToolSearch } from '@toolyard/search';
import { builtin } from '@toolyard/transport-builtin';
import { type FrontendBridge, frontend } from '@toolyard/transport-frontend';
import { streamableHttp } from '@toolyard/transport-http';
import { inlinePython } from '@toolyard/transport-inline-python';
import { openApi } from '@toolyard/transport-openapi';
import { platform } from '@toolyard/transport-platform';
import { legacySse } from '@toolyard/transport-sse';
import { stdio } from '@toolyard/transport-stdio';
import { Protections } from '../state/protections.js';
import { buildGuards, type GuardHost } from './guards.js';
import type { Home } from './homes.js';
import { configLock } from './lock-source.js';

/** What the page lends to the manager. */
export interface Host extends GuardHost {
  workingDirectory: string;
  bridge: FrontendBridge;
  elicit: Handler;
  /** Sees each call that reaches an extension. */
  watch: Middleware;
}

/** A manager with no extension yet, and the parts that were plugged into it. */
export interface Yard {
  manager: ExtensionManager;
  /** Every tool by its public name, including those that a rollout or a guard hides. */
  knownTools: Attachment['knownTools'];
  /** The types of extension that an entry may have. */
  types: string[];
  /** Those that the config's `transports` serve. */
  ownTypes: string[];
  secrets: SecretStore;
  /** Has the callers' credentials and logins. */
  callerSecrets: SecretStore;
  protections: Protections;
  rollouts: Rollouts;
  search: ToolSearch;
  scriptLimits: ScriptLimits;
  plugins: PluginHost | undefined;
  model: ChatModel | undefined;
  problems: Problem[];
}

/** Picks and mixes the packages. Each line of the manager's options can be left out or swapped. */
export async function assemble(config: Config, home: Home, host: Host): Promise<Yard> {
  const { sections } = config;
  const searchPaths = resolveSearchPaths(config.searchPaths, host.workingDirectory);
  const { store, secrets, callerSecrets = secrets, baseFolder, file } = home;
  const loginCommand = 'toolyard login';

  // Every package reads its own section of the config.
  const { middleware: policy, rollouts } = createPolicy(sections.policy);
  const shaping = await shapingSection.build(shapingSection.parse(sections.shaping), {
    secrets,
    namedTools: namedTools(config),
  });
  const search = searchFromConfig(sections.search);
  const model = modelFromConfig(sections.model, { secrets });
  const codeMode = await codeModeSection.build(codeModeSection.parse(sections.code_mode), {});
  const thirdParty = await transportsSection.build(transportsSection.parse(sections.transports), {
    baseFolder,
  });
  const plugins = sections.plugins
    ? await loadPlugins(sections.plugins, { baseFolder, rollouts })
    : undefined;
  const container = containerSection.parse(sections.container) || undefined;
  const sandbox = sandboxSection.parse(sections.sandbox);
  const protections = new Protections({ container, sandbox }, host.workingDirectory);
  const lock = file ? await configLock(file, sections, searchPaths) : undefined;
  if (lock) protections.useLock(lock.source);
  const places = { file, baseFolder, workingDirectory: host.workingDirectory };
  const loaded = async (forSandbox: boolean) => [
    ...(await loadedPaths(config, { ...places, forSandbox })),
    // The `node_modules` in which the playground is installed, if it is in one.
    ...(/^.*?[/\\]node_modules(?=[/\\])/.exec(fileURLToPath(import.meta.url)) ?? []),
  ];

  // The types of extension that can be added.
  const bundled = [
    stdio(),
    streamableHttp({ loginCommand, sseFallback: legacySse({ loginCommand }) }),
    legacySse({ loginCommand }),
    openApi(),
    builtin({
      servers: [developer(), home.memory],
      protectedPaths: () => loaded(false),
    }),
    platform({ definitions: [todo(), extensionManager()] }),
    inlinePython(),
    frontend({ bridge: host.bridge }),
  ];
  // One of the config's own takes the place of an earlier one of its type.
  const own = thirdParty.transports ?? [];
  const transports = new Map([...bundled, ...own].map((it) => [it.type, it]));
  // A guard with no hooks refuses nothing, and is shown the tools that no list has.
  let attachment: Attachment | undefined;
  const onlooker: Guard = {
    attach(given) {
      attachment = given;
    },
  };
  const manager = new ExtensionManager({
    transports: [...transports.values(), ...(plugins ? [plugins.transport] : [])],
    // What may start, be listed and be called.
    guards: [
      ...shaping.guards,
      ...(await buildGuards(sections.guards, baseFolder, host, protections.guard)),
      onlooker,
    ],
    // What wraps each call, outermost first.
    middleware: [
      ...search.middleware,
      ...(plugins ? [plugins.middleware] : []),
      ...shaping.middleware,
      ...policy,
      host.watch,
    ],
    // Where processes run.
    launchers: {
      host: hostLauncher({ searchPaths }),
      container: dockerLauncher(),
      sandbox: sandboxLauncher({
        searchPaths,
        protectedPaths: () => loaded(true),
        configFiles: () => (file ? [file] : []),
      }),
    },
    container,
    sandbox,
    handlers: {
      elicitation: host.elicit,
      capabilities: { elicitation: {}, extensions: { [APPS.id]: { mimeTypes: [APPS.mimeType] } } },
    },
    workingDirectory: host.workingDirectory,
    store,
    secrets,
    callerSecrets,
    model,
  });

  // An invalid entry shows its error in its own status, unless a sound one has its name.
  const shown = config.invalid.filter(
    (it) => !config.extensions.some(({ name }) => name === it.name),
  );
  const unloaded = [...(thirdParty.errors ?? []), ...(lock?.errors ?? [])].map(
    (message): Problem => ({ severity: 'error', message }),
  );
  return {
    manager,
    knownTools: () => attachment?.knownTools() ?? new Map(),
    types: [...transports.keys()],
    ownTypes: own.map(({ type }) => type),
    secrets,
    callerSecrets,
    protections,
    rollouts,
    search: await search.createSearch(manager),
    scriptLimits: codeMode.limits,
    plugins,
    model,
    problems: [...config.problems, ...unloaded].filter(
      ({ message }) => !shown.some(({ invalid }) => invalid.message === message),
    ),
  };
}
