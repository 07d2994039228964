import { basename, sep } from 'node:path';
import type { Places } from '../places.js';
import { EntryFault, quote } from '../problems.js';
import { child, type Tree, textOf } from '../syntax/tree.js';
import { isClient } from './clients.js';
import type { Scope } from './scope.js';

/** VS Code's variables that depend on what is open in it. */
const EDITOR_STATE =
  /^(?:file(?:[A-Z]\w+)?|relativeFile\w*|lineNumber|columnNumber|selectedText|execPath|defaultBuildTask)$/;
const EDITOR_LOOK_UP = /^(?:config|command|workspaceFolder|extensionInstallFolder):[A-Za-z]/;

/** The folder or separator for which `${name}` stands. */
export function placeNamed(name: string, { places, dialect }: Scope): string | undefined {
  const { workspace, home } = places;
  if (name === 'workspaceFolder' || name === 'workspaceRoot') return workspace;
  if (name === 'workspaceFolderBasename') return basename(workspace);
  if (name === 'userHome') return home;
  if (name === 'cwd' && isClient(dialect, 'vscode')) return workspace;
  if (name === 'workspacePath' && isClient(dialect, 'gemini')) return places.current;
  if (name === 'extensionPath' && isClient(dialect, 'gemini')) return workspace;
  return name === 'pathSeparator' || name === '/' ? sep : undefined;
}

/** A reference to a variable. Those that Claude Code sets itself get its value as their default. */
export function variable(body: string, { workspace }: Places): string {
  const isFolder = body === 'CLAUDE_PROJECT_DIR' || body === 'CLAUDE_PLUGIN_ROOT';
  return isFolder && !/[{}]/.test(workspace) ? `\${env:${body}:-${workspace}}` : `\${env:${body}}`;
}

export function refuseIfEditors(body: string, { dialect }: Scope, line?: number): void {
  if (EDITOR_LOOK_UP.test(body) || (isClient(dialect, 'vscode') && EDITOR_STATE.test(body))) {
    throw new EntryFault(
      `only an editor can resolve ${quote(`\${${body}}`)}. Write its value, or \${env:NAME}.`,
      line,
    );
  }
}

/** The prefix keeps an input named `path` or `user` from taking the host's variable. */
export function input(id: string, scope: Scope, line?: number, kind = 'the input'): string {
  const name = `INPUT_${id.replace(/\W/g, '_').toUpperCase()}`;
  const fallback = textOf(child(scope.inputs.get(id), 'default'));
  const hasDefault = fallback && !/[{}]/.test(fallback);
  scope.warn(
    `Toolyard does not prompt for ${kind} ${quote(id)}${hasDefault ? ', and takes its default' : ''}. ` +
      `Set the variable ${name}, or run: toolyard secret set ${name}`,
    line,
  );
  return hasDefault ? `\${env:${name}:-${fallback}}` : `\${env:${name}}`;
}

/** Continue's `${{ secrets.NAME }}` and `${{ inputs.NAME }}`. A secret may follow its owner's path. */
export function continueTemplate(body: string, scope: Scope, line?: number): string | undefined {
  const [, kind, name = ''] = /^(secrets|inputs)\.(?:[\w.-]+\/+)*([\w-]+)$/.exec(body) ?? [];
  if (kind === 'inputs') return input(name, scope, line);
  return kind && `\${env:${name}}`;
}

/** LibreChat's `{{NAME}}`: a value that each of its users enters, or a fact about the user or request. */
export function libreChatTemplate(name: string, scope: Scope, line?: number): string | undefined {
  if (child(scope.userVariables, name)) {
    return input(name, scope, line, 'the "customUserVars" value');
  }
  if (!/^LIBRECHAT_\w+$/.test(name)) return undefined;
  scope.warn(
    `only LibreChat knows {{${name}}}, so it is read from the variable ${name}, and is the same for every caller. ` +
      'Set that variable, or remove the placeholder.',
    line,
  );
  return `\${env:${name}}`;
}

/** VS Code's `inputs`, by id. */
export function inputsOf(root: Tree): Map<string, Tree> {
  const inputs = child(root, 'inputs') ?? child(root, 'mcp', 'inputs') ?? child(root, 'mcp.inputs');
  const items = inputs?.kind === 'list' ? inputs.items : [];
  return new Map(items.map((item) => [textOf(child(item, 'id')) ?? '', item]));
}
