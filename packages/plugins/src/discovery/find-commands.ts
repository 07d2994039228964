import type { PluginHostOptions } from '../host/plugin-host.js';
import { parseSection } from '../host/section.js';
import type { PluginProblem } from '../manifest/manifest.js';
import { Sources } from './sources.js';

/** One version of a plugin that runs a command. */
export interface PluginCommand {
  /** `namespace.name`. */
  name: string;
  version: string;
  command: string[];
  /** Its folder, if it has one on this machine. */
  folder?: string;
}

/**
 * Reads the folders and registries of a `plugins` section once, and gives the commands that their
 * plugins would run. It runs none of them. With `problems`, the list may be incomplete. With
 * `offline` it leaves registries out, and `skipped` says whether there were any.
 */
export async function findPluginCommands(
  raw: unknown,
  options: Pick<PluginHostOptions, 'baseFolder' | 'environment' | 'secrets'> & {
    offline?: boolean;
  } = {},
): Promise<{ commands: PluginCommand[]; problems: PluginProblem[]; skipped: boolean }> {
  const { baseFolder = process.cwd(), environment = process.env, secrets } = options;
  const section = parseSection(raw);
  const registry = options.offline ? [] : section.registry;
  const sources = new Sources(baseFolder, { environment, secrets });
  try {
    const places = await sources.prepare({ ...section, registry }, () => undefined);
    places.commit();
    await Promise.all([places.scanned, ...sources.scanRegistries(() => undefined)]);
  } finally {
    await sources.close();
  }
  const { findings } = sources;
  const commands = findings
    .flatMap(({ packages }) => packages)
    .flatMap(({ manifest: { name, version, run }, folder }) =>
      'command' in run ? [{ name, version, command: [...run.command], folder: folder?.path }] : [],
    );
  const problems = findings.flatMap((finding) => finding.problems);
  return { commands, problems, skipped: registry.length < section.registry.length };
}
