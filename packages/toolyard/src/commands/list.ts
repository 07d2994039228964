import type { ExtensionStatus, ListedTool } from '@toolyard/core';
import { needOf } from '../cli/caller-needs.js';
import type { Session } from '../cli/session.js';
import { table } from '../cli/table.js';

export async function list(session: Session): Promise<void> {
  const { caller } = session;
  const toolyard = await session.open();
  await session.settle(toolyard);
  const tools = await toolyard.listTools({ caller });
  const extensions = session.status(toolyard);
  const stateOf = (status: ExtensionStatus) =>
    needOf(status, toolyard.config, caller)?.summary ?? status.state;
  session.output.result({ tools, extensions }, () => {
    const tables = [
      tools.length > 0 && toolTable(tools),
      process.stdout.isTTY && extensions.length > 0 && extensionTable(extensions, stateOf),
    ];
    return tables.filter(Boolean).join('\n\n');
  });
  if (tools.length === 0) session.output.note('There are no tools.');
  session.reportFailures(toolyard);
  const problems = [
    ...toolyard.config.problems.filter(({ severity }) => severity === 'error'),
    ...(toolyard.plugins?.status().problems ?? []),
  ];
  if (problems.length > 0) session.exitCode = 1;
}

export function toolTable(tools: readonly ListedTool[]): string {
  return table(
    ['TOOL', 'DESCRIPTION'],
    tools.map(({ name, description, title }) => [name, description ?? title ?? '']),
  );
}

function extensionTable(
  extensions: readonly ExtensionStatus[],
  stateOf: (status: ExtensionStatus) => string,
): string {
  return table(
    ['EXTENSION', 'TYPE', 'STATE', 'TOOLS', 'STARTED IN'],
    extensions.map((status) => [
      status.name,
      status.per ? `${status.type}, per ${status.per}` : status.type,
      stateOf(status),
      `${status.toolCount ?? ''}`,
      status.startupMs === undefined ? '' : `${status.startupMs} ms`,
    ]),
  );
}
