import { recordNames } from '../completion/record-names.js';
import type { ConfiguredManager } from '../configured-manager.js';
import { recordLogs } from '../logs/record-logs.js';
import type { ToolyardOptions } from '../options.js';
import { filesOf } from '../wiring/config-source.js';

/**
 * Keeps on disk what `logs` and completion read later, under the last file of the config. It returns
 * what finishes that once the manager has closed. A config that is no file leaves nothing.
 */
export function keepRecords(
  toolyard: ConfiguredManager,
  source: Pick<ToolyardOptions, 'config' | 'workingDirectory'>,
  warn: (message: string) => void,
): () => Promise<unknown> {
  const file = filesOf(source).at(-1);
  const ends = file ? [recordLogs(toolyard, file, warn), recordNames(toolyard, file)] : [];
  return () => Promise.all(ends.map((end) => end()));
}
