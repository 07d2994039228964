import { statSync } from 'node:fs';
import { expandHome } from '@toolyard/sdk/node';
import { ConfigChoice } from '../cli/config-choice.js';
import { readConfig } from '../wiring/config-source.js';
import { SavedNames, type ToolNames } from './saved-names.js';

/** The names that depend on the user's config. */
export interface KnownNames {
  extensions: { name: string; description: string }[];
  tools: ToolNames[];
}

/** Reads the config as text only. None of its sections is built, since that would load its code. */
export async function knownNames(typed: readonly string[]): Promise<KnownNames> {
  const files = new ConfigChoice(typed.map(expand)).files();
  const last = files.at(-1);
  // Reading a pipe or a terminal would hang the shell.
  if (!last || !files.every((file) => statSync(file).isFile()))
    return { extensions: [], tools: [] };
  const [saved, config] = await Promise.all([
    new SavedNames(last).read(),
    readConfig({ config: files }),
  ]);
  const entries = new Map(config.extensions.map((entry) => [entry.name, entry]));
  const offered = saved.filter(({ name, inConfig }) =>
    entries.has(name) ? entries.get(name)?.enabled !== false : !inConfig,
  );
  const others = [...config.invalid, ...offered];
  return {
    extensions: [
      ...[...entries.values()].map(({ name, description = '' }) => ({ name, description })),
      ...others.flatMap(({ name }) => (entries.has(name) ? [] : { name, description: '' })),
    ],
    tools: offered.flatMap(({ tools }) => tools),
  };
}

/** The shell has not expanded the line yet. */
function expand(path: string): string {
  return expandHome(
    path.replace(
      /\$(?:\{(\w+)\}|(\w+))/g,
      (all, braced, bare) => process.env[braced ?? bare] ?? all,
    ),
  );
}
