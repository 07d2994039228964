import { type BuiltSection, defineSection } from '@toolyard/sdk/sections';
import { loadHost, type ReloadableHost } from './load-plugins.js';
import type { PluginHost, PluginHostOptions } from './plugin-host.js';
import { parseSection, sectionSchema } from './section.js';

/** What the `plugins` section builds. */
export interface BuiltPlugins extends BuiltSection {
  /** Call its `start` once the parts are in use. It is the same one after every reload. */
  host: PluginHost;
  /** What the next build takes over. */
  state: ReloadableHost;
}

/** The `plugins` section. Its middleware is for the front of the chain. */
export const pluginsSection = defineSection({
  name: 'plugins',
  schema: sectionSchema,
  parse: parseSection,
  async build(section, options: PluginHostOptions, running?: BuiltPlugins): Promise<BuiltPlugins> {
    const state = running?.state ?? (await loadHost(section, options));
    const commit = await running?.state.prepare(section);
    const { host } = state;
    return { transports: [host.transport], middleware: [host.middleware], host, state, commit };
  },
});
