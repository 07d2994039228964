import type { ListedTool } from '@toolyard/core';
import { openOneOff, type ServerFlags } from '../cli/one-off.js';
import { asIfAsking } from '../cli/questions.js';
import type { Session } from '../cli/session.js';
import { table } from '../cli/table.js';
import type { ExtensionReport } from '../operations/extensions.js';

export async function list(
  session: Session,
  extension: string | undefined,
  server: ServerFlags,
): Promise<void> {
  const answerers = asIfAsking(session);
  await openOneOff(session, server, answerers);
  const operation = extension === undefined ? 'list' : 'listOne';
  const { tools, extensions, hasProblems } = await session.perform(
    operation,
    { extension },
    answerers,
  );
  session.output.result(
    { tools, extensions: extensions.map(({ status, lock }) => ({ ...status, lock })) },
    () => {
      const tables = [
        tools.length > 0 && toolTable(tools),
        process.stdout.isTTY && extensions.length > 0 && extensionTable(extensions),
      ];
      return tables.filter(Boolean).join('\n\n');
    },
  );
  if (tools.length === 0) session.output.note('There are no tools.');
  session.reportFailures(extensions);
  if (hasProblems) session.exitCode = 1;
}

export function toolTable(tools: readonly ListedTool[]): string {
  return table(
    ['TOOL', 'DESCRIPTION'],
    tools.map(({ name, description, title }) => [name, description ?? title ?? '']),
  );
}

function extensionTable(extensions: readonly ExtensionReport[]): string {
  return table(
    ['EXTENSION', 'TYPE', 'STATE', 'TOOLS', 'STARTED IN'],
    extensions.map(({ status, need, lock }) => [
      status.name,
      [status.type, status.per && `per ${status.per}`, lock?.locked && 'locked']
        .filter(Boolean)
        .join(', '),
      need?.summary ?? status.state,
      `${status.toolCount ?? ''}`,
      status.startupMs === undefined ? '' : `${status.startupMs} ms`,
    ]),
  );
}
