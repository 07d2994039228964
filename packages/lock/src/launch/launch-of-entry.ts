import type { ExtensionConfig, LaunchSpec } from '@toolyard/core';
import {
  expandVariables,
  findReferences,
  unescapeLiterals,
  type VariableSources,
} from '@toolyard/core/variables';
import { lazyImport } from '@toolyard/sdk';

/** Stands in for a variable that has no value here. It passes for a name, a version and a flag's value. */
export const UNSET_VARIABLE = '0unset0';

const loadInlinePython = lazyImport(() => import('@toolyard/transport-inline-python'));

/**
 * The `cmd`, `args`, `cwd` and variables that a `stdio` or `inline_python` entry would launch with,
 * and `undefined` for any other type. A variable that is not set becomes `UNSET_VARIABLE`, so that a
 * lock can be checked on a machine that has no secrets.
 */
export async function launchOfEntry(
  entry: ExtensionConfig,
  sources: VariableSources,
): Promise<LaunchSpec | undefined> {
  if (entry.type === 'stdio') return writtenCommand(entry, sources);
  if (entry.type !== 'inline_python') return undefined;
  const { inlinePythonCommand } = await loadInlinePython();
  return { ...inlinePythonCommand(entry), env: (await writtenCommand(entry, sources)).env };
}

async function writtenCommand(
  entry: ExtensionConfig,
  sources: VariableSources,
): Promise<LaunchSpec> {
  const env: Record<string, string> = {};
  const fill = async (text: string, syntax: 'explicit' | 'all' = 'explicit') => {
    const environment = { ...sources.environment, ...env };
    let [filled, done] = ['', 0];
    for (const { name, source, fallback, index, text: written } of findReferences(text, syntax)) {
      const reference = `\${env:${name}${fallback === undefined ? '' : `:-${fallback}`}}`;
      const value =
        source === 'caller'
          ? UNSET_VARIABLE
          : await expandVariables(reference, entry.name, { ...sources, environment }).catch(
              () => UNSET_VARIABLE, // The launch reports why.
            );
      filled += unescapeLiterals(text.slice(done, index)) + value;
      done = index + written.length;
    }
    return filled + unescapeLiterals(text.slice(done));
  };

  const passed = (entry.env_keys ?? []).map((name) => [name, `\${env:${name}}`] as const);
  const hasReferences = (text: string) => Number(findReferences(text, 'explicit').length > 0);
  const own = Object.entries(entry.envs ?? {}).sort(
    ([, a], [, b]) => hasReferences(a) - hasReferences(b),
  );
  for (const [name, text] of [...passed, ...own]) {
    const value = await fill(text);
    if (value || text !== `\${env:${name}:-}`) env[name] = value;
  }
  const args: string[] = [];
  for (const arg of Array.isArray(entry.args) ? entry.args : []) args.push(await fill(String(arg)));
  // A tree is for all callers, so no caller's folder has a say in it.
  const isShared = typeof entry.cwd === 'string' && !entry.cwd.includes('${caller:');
  const cwd = isShared ? await fill(String(entry.cwd), 'all') : undefined;
  const cmd = (await fill(String(entry.cmd ?? ''))).trim();
  return { cmd, args, env, cwd };
}
