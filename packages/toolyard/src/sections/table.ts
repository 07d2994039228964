import type { Config } from '@toolyard/config';
import {
  containerSection,
  namedTools,
  sandboxSection,
  transportsSection,
} from '@toolyard/config/host';
import { envSection } from '@toolyard/guard-env';
import { malwareSection } from '@toolyard/guard-malware';
import { policySection, type Rollouts, shapingSection } from '@toolyard/policy';
import { lazyImport } from '@toolyard/sdk';
import type { BuiltSection, Section, SectionContext } from '@toolyard/sdk/sections';
import { searchSection } from '@toolyard/search';
import type * as z from 'zod';
import type { LoopGuard } from '../loops/loop-guard.js';
import type { ToolyardOptions } from '../options.js';
import { hasLockFile, lockInputs } from './lock-inputs.js';
import { searchPathsSection } from './search-paths-section.js';

/** All that any of the sections asks of its host. */
export type Context = SectionContext &
  Pick<ToolyardOptions, 'ask' | 'services' | 'workingDirectory'> & {
    rollouts?: Rollouts;
    /** The files of the config, in order. Default: none. */
    configFiles?: readonly string[];
  };

/** The options of `createToolyard`, and what the command line adds to them. */
export type HostOptions = ToolyardOptions & {
  serving?: boolean;
  loops?: LoopGuard;
  loginCommand?: string;
  /** The files whose locks count, where one of them is yet to be written. Default: those of `config`. */
  configFiles?: readonly string[];
};

/** How Toolyard treats one section. */
export interface Row {
  /** Gives the package's statement of it. A package that few configs need is imported here. */
  load():
    | Section<z.ZodType, BuiltSection, Context>
    | Promise<Section<z.ZodType, BuiltSection, Context>>;
  /** Whether it is built. Default: if the config has it. Once built, it is built at every change. */
  wanted?(raw: unknown, options: HostOptions, context: Context): boolean;
  /** Finds it in a config. Default: under its name in `sections`. */
  read?(config: Config): unknown;
  /** What else it is built from. That is added to its context, and a change of it builds it again. */
  inputs?(config: Config, context: Context): object;
  /** A check builds it with its `inputs` too. */
  checksInputs?: boolean;
  /** Its guards and middleware go before the host's own, and not after them. */
  outer?: boolean;
  /** It cannot change while Toolyard runs. */
  fixed?: boolean;
  /** Building it runs a third party's code or needs a secret, so a check only parses it. */
  checkParsesOnly?: boolean;
}

const always = () => true;

/**
 * Every section, in the order in which they are built and their parts are used. It drives checking,
 * wiring, reloading and the JSON Schema, so a new section needs only its statement and a row here.
 */
export const SECTIONS = {
  store: {
    load: lazyImport(async () => (await import('@toolyard/store-redis')).storeSection),
    wanted: (raw, { store }) => !store && raw !== undefined,
    fixed: true,
    checkParsesOnly: true,
  },
  search_paths: { load: () => searchPathsSection, read: ({ searchPaths }) => searchPaths },
  container: { load: () => containerSection, wanted: (_, { container }) => !container },
  sandbox: { load: () => sandboxSection, wanted: (_, { sandbox }) => sandbox === undefined },
  transports: { load: () => transportsSection, wanted: always, checkParsesOnly: true },
  // The blocklist goes first, so that the malware check judges the command that would really run.
  'guards.env': { load: () => envSection, wanted: always },
  // It replaces the runner, about whose packages the malware check would ask the registry.
  lock: {
    load: lazyImport(async () => (await import('@toolyard/lock')).lockSection),
    wanted: (raw, _, { configFiles }) => raw !== undefined || hasLockFile(configFiles),
    inputs: lockInputs,
  },
  'guards.malware': { load: () => malwareSection, wanted: always },
  // Before the access rules, so that nobody is asked to approve a call that it refuses.
  shaping: {
    load: () => shapingSection,
    inputs: (config) => ({ namedTools: namedTools(config) }),
    checksInputs: true,
  },
  'guards.access': {
    load: lazyImport(async () => (await import('@toolyard/guard-access')).accessSection),
    wanted: (raw) => Boolean(raw),
  },
  policy: { load: () => policySection, wanted: always },
  telemetry: {
    load: lazyImport(async () => (await import('@toolyard/telemetry')).telemetrySection),
  },
  model: {
    load: lazyImport(async () => (await import('@toolyard/models')).modelSection),
    wanted: (raw, { model }) => !model && Boolean(raw),
  },
  search: { load: () => searchSection, wanted: always, outer: true },
  code_mode: {
    load: lazyImport(async () => (await import('@toolyard/code-mode')).codeModeSection),
  },
  plugins: {
    load: lazyImport(async () => (await import('@toolyard/plugins')).pluginsSection),
    wanted: (raw, { services }) => Boolean(raw || services),
    outer: true,
  },
  gateway: {
    load: lazyImport(async () => (await import('@toolyard/gateway')).gatewaySection),
    wanted: (_, { serving = false }) => serving,
  },
} satisfies Record<string, Row>;

export type SectionName = keyof typeof SECTIONS;

/** The statement of a section. What may be written in it is the input type of its `schema`. */
export type SectionOf<Name extends SectionName> = Awaited<
  ReturnType<(typeof SECTIONS)[Name]['load']>
>;

export const ROWS: ReadonlyMap<string, Row> = new Map(Object.entries(SECTIONS));
