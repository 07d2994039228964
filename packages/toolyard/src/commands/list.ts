import type { ExtensionStatus, ListedTool } from '@toolyard/core';
import type { Session } from '../cli/session.js';
import { table } from '../cli/table.js';

export async function list(session: Session): Promise<void> {
  const toolyard = await session.open();
  await session.settle(toolyard);
  const tools = await toolyard.listTools();
  const extensions = toolyard.status();
  session.output.result({ tools, extensions }, () => {
    const tables = [
      tools.length > 0 && toolTable(tools),
      process.stdout.isTTY && extensions.length > 0 && extensionTable(extensions),
    ];
    return tables.filter(Boolean).join('\n\n');
  });
  if (tools.length === 0) session.output.note('There are no tools.');
  session.reportFailures(extensions);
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

function extensionTable(extensions: readonly ExtensionStatus[]): string {
  return table(
    ['EXTENSION', 'TYPE', 'STATE', 'TOOLS', 'STARTED IN'],
    extensions.map(({ name, type, state, toolCount, startupMs }) => [
      name,
      type,
      state,
      `${toolCount ?? ''}`,
      startupMs === undefined ? '' : `${startupMs} ms`,
    ]),
  );
}
