import type { Session } from '../cli/session.js';
import { usageError } from '../cli/usage-error.js';
import { toolTable } from './list.js';

export async function search(
  session: Session,
  query: string,
  flags: { limit: number; semantic?: boolean },
): Promise<void> {
  if (query.trim() === '')
    throw usageError('Say what the tool should do, as in: toolyard search "read a file".');
  const { limit, semantic } = flags;
  const { tools, extensions } = await session.perform('search', { query, limit, semantic });
  session.output.result({ tools }, () => (tools.length > 0 ? toolTable(tools) : ''));
  if (tools.length === 0) session.output.note('No tool matches. Try other words.');
  session.reportFailures(extensions);
}
