import type { ExtensionConfig, LaunchSpec } from '@toolyard/core';
import type { VariableSources } from '@toolyard/core/variables';
import { entryCommand } from '@toolyard/lock';

export { UNSET_VARIABLE } from '@toolyard/lock';

/** What an entry would launch, if its type launches anything. */
export async function commandOf(
  entry: ExtensionConfig,
  sources: VariableSources,
): Promise<LaunchSpec | undefined> {
  if (entry.type === 'stdio') return entryCommand(entry, sources);
  if (entry.type !== 'inline_python') return undefined;
  const { inlinePythonCommand } = await import('@toolyard/transport-inline-python');
  return { ...inlinePythonCommand(entry), env: (await entryCommand(entry, sources)).env };
}
