import type { Session } from '../cli/session.js';
import { usageError } from '../cli/usage-error.js';
import { reportExtensions, settle } from '../operations/extensions.js';
import { toolTable } from './list.js';

export async function search(
  session: Session,
  query: string,
  flags: { limit: number; semantic?: boolean },
): Promise<void> {
  if (query.trim() === '')
    throw usageError('Say what the tool should do, as in: toolyard search "read a file".');
  const toolyard = await session.open();
  const index = await toolyard.createSearch({ semantic: flags.semantic });
  await settle(session.contextOf(toolyard));
  session.output.activity('Searching');
  const { caller, signal } = session;
  const matches = await index.find(query, { limit: flags.limit, caller, signal });
  const tools = matches.map(({ tool, score }) => ({ ...tool, score }));
  session.output.result({ tools }, () => (tools.length > 0 ? toolTable(tools) : ''));
  if (tools.length === 0) session.output.note('No tool matches. Try other words.');
  session.reportFailures(reportExtensions(session.contextOf(toolyard)));
}
