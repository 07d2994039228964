import type { Config, Problem } from '@toolyard/config';
import { type ExtensionConfig, type LaunchSpec, messageOf } from '@toolyard/core';
import { type EnvBlocklist, envBlocklistFromConfig, envSection } from '@toolyard/guard-env';
import { readSection } from '../sections/read-section.js';

/** These start processes with the entry's variables although they have no `cmd`. */
const OTHER_LAUNCHING_TYPES = ['inline_python', 'builtin'];

/** What the variable blocklist will do to the enabled entries. */
export async function blockedVariables(config: Config): Promise<Problem[]> {
  const blocklist = blocklistOf(config);
  if (!blocklist) return [];
  const problems: Problem[] = [];
  for (const entry of config.extensions) {
    const { name: extension, enabled, cmd, type } = entry;
    if (enabled === false || !(cmd || OTHER_LAUNCHING_TYPES.includes(type))) continue;
    try {
      for (const message of await blocklist.preview(launchOf(entry), extension))
        problems.push({ severity: 'warning', extension, message });
    } catch (error) {
      problems.push({ severity: 'error', extension, message: messageOf(error) });
    }
  }
  return problems;
}

function blocklistOf(config: Config): EnvBlocklist | undefined {
  try {
    const settings = envSection.parse(readSection(config, envSection.name));
    return settings && envBlocklistFromConfig(settings);
  } catch {
    // The check of sections reports it, and nothing starts until it is fixed.
    return undefined;
  }
}

/** The launch as far as it is known before variables are looked up. Only their names count. */
function launchOf({ cmd, args, envs = {}, env_keys = [] }: ExtensionConfig): LaunchSpec {
  return {
    cmd: typeof cmd === 'string' ? cmd : '',
    args: Array.isArray(args) ? args.map(String) : [],
    env: Object.fromEntries([...Object.keys(envs), ...env_keys].map((name) => [name, ''])),
  };
}
