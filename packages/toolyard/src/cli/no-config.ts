import { relative } from 'node:path';
import type { ToolyardError } from '@toolyard/core';
import type { ClientFile } from '../clients/client-files.js';
import { usageError } from './usage-error.js';

/** Says that there is no config, which clients' files there are, and what to run next. */
export function noConfigError(files: readonly ClientFile[]): ToolyardError {
  const found = files.map(({ client, scope, path }) => ({ client: client.name, scope, path }));
  const project = files.find(({ scope }) => scope === 'project');
  const importProject = project && importCommand(project.path);
  const hasOwn = files.some(({ scope }) => scope === 'user');
  const next = hasOwn ? 'toolyard import' : (importProject ?? 'toolyard add');
  const width = Math.max(...files.map(({ client }) => client.title.length));
  const lines = [
    'There is no toolyard.yaml here, but these clients have files:',
    ...files.map(
      ({ client, scope, path }) =>
        `  ${client.title.padEnd(width)}  ${path}${scope === 'project' ? " (this project's)" : ''}`,
    ),
    hasOwn && 'To copy your servers into one config, run: toolyard import',
    importProject && `To copy those of a project that you trust, name its file: ${importProject}`,
    'To use one file as it is, name it with --config FILE.',
  ];
  const message =
    files.length > 0
      ? lines.filter(Boolean).join('\n')
      : 'There is no toolyard.yaml here, and no file of a known client. Add a server with "toolyard add", or name a config with --config FILE: that of Claude Desktop, Cursor, VS Code, Goose and others works as it is.';
  return usageError(message, 'CONFIG_INVALID', { found, next });
}

/** The command that imports a file. A name that a shell would act on is not offered for pasting. */
export function importCommand(path: string): string {
  const name = relative('.', path);
  return `toolyard import ${/^[\w.][\w./\\-]*$/.test(name) ? name : 'FILE'}`;
}
