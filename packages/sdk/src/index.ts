export { type CheckedEntry, defineEntry, type EntryFields } from './define-entry.js';
export { defineTransport } from './define-transport.js';
export { type LazyImportOptions, lazyImport } from './lazy-import.js';
export { logWriter } from './log-writer.js';
export { definePlugin } from './plugin/define-plugin.js';
export type { FromSchema } from './plugin/from-schema.js';
export type { PluginContext, PluginServices, PluginSetupContext } from './plugin/plugin-context.js';
export type { PluginDeclaration, PluginDefinition } from './plugin/plugin-definition.js';
export { timeBounded } from './time-bounded.js';
