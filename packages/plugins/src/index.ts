export { checkPlugin } from './discovery/read-folder.js';
export { loadPlugins } from './host/load-plugins.js';
export type { PluginAdminOptions, PluginHost, PluginHostOptions } from './host/plugin-host.js';
export type { PluginSource } from './host/registration.js';
export type { PluginStatus, PluginsStatus, PluginVersionStatus } from './host/status.js';
export type { PluginCheck, PluginManifest, PluginProblem, PluginRun } from './manifest/manifest.js';
export type { PluginService, ServiceScope } from './run/services.js';
export { type PluginTestOptions, type TestedPlugin, testPlugin } from './test-plugin.js';
export type { PluginRollout } from './versions/plugin.js';
