import { expandVariables, findReferences } from '@toolyard/core/variables';
import { type BuiltSection, defineSection, type SectionContext } from '@toolyard/sdk/sections';
import { loadHost, type ReloadableHost } from './load-plugins.js';
import type { PluginHost, PluginHostOptions } from './plugin-host.js';
import { parseSection, type Section, sectionSchema } from './section.js';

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
  async build(
    section,
    options: PluginHostOptions & SectionContext,
    running?: BuiltPlugins,
  ): Promise<BuiltPlugins> {
    if (running) await requireNewVariables(running.state.section(), section, options);
    const state = running?.state ?? (await loadHost(section, options));
    const commit = await running?.state.prepare(section);
    const { host } = state;
    return { transports: [host.transport], middleware: [host.middleware], host, state, commit };
  },
});

/** A mistyped variable rejects the reload, where it would otherwise stop a plugin that works. */
async function requireNewVariables(
  before: Section,
  after: Section,
  { environment = process.env, secrets }: SectionContext,
): Promise<void> {
  const referencesIn = (values: unknown) =>
    findReferences(JSON.stringify(values ?? null), 'explicit').map(({ text }) => text);
  for (const [name, values] of Object.entries(after.config)) {
    const known = referencesIn(before.config[name]);
    for (const reference of referencesIn(values).filter((text) => !known.includes(text)))
      await expandVariables(reference, `plugins.config.${name}`, { environment, secrets });
  }
}
