import {
  type ExtensionManager,
  extensionKey,
  nearNames,
  publicName,
  ToolyardError,
} from '@toolyard/core';
import { untilAborted } from '@toolyard/core/timing';
import { type ExtensionReport, reportExtensions, settle } from './extensions.js';
import type { OperationContext } from './operation.js';

/** Lists, through a context that sees only some extensions, and is told how those are doing. */
type Work<Value> = (context: OperationContext, extensions: ExtensionReport[]) => Promise<Value>;

/** Runs `work` once the named extension is up or down, starting no other. With no name, all are waited for. */
export async function focus<Value>(
  given: string | undefined,
  context: OperationContext,
  work: Work<Value>,
): Promise<Value> {
  if (given === undefined) {
    await settle(context);
    return work(context, reportExtensions(context));
  }
  const { manager, asker, signal } = context;
  const { name, per, state } = await extensionNamed(given, context);
  if (state === 'stopped')
    throw new ToolyardError('UNAVAILABLE', `"${name}" is disabled. "toolyard enable" turns it on.`);
  const report = () => reportExtensions(context).filter(({ status }) => status.name === name);
  // A new scope is a new session, which would not have this command's instance.
  if (per === 'session' && asker.session !== undefined) {
    await settle(context, false);
    return work(context, report());
  }
  const scope = manager.scope({ caller: asker.caller, extensions: await neededFor(name, context) });
  try {
    const narrow = { ...context, asker: { caller: asker.caller, session: scope.session } };
    await settle(narrow, false);
    // A saved list may be out of date. A failed start shows in the report.
    if (!per && report()[0]?.status.state === 'idle') {
      context.activity(`Starting ${name}`);
      await untilAborted(signal, Promise.allSettled([manager.enableExtension(name)]));
      context.activity(undefined);
    }
    const own = reportExtensions(narrow).filter(({ status }) => status.name === name);
    return await work(narrow, own);
  } finally {
    await scope.close();
  }
}

/** The extensions that have to list before the names of this one's tools are certain. */
async function neededFor(name: string, { manager }: OperationContext): Promise<string[]> {
  // Unlike the manager, a scope knows nothing of the entries that were refused.
  const all = manager.scope();
  const accepted = all.status().map((status) => status.name);
  await all.close();
  // Of two that ask for the same bare name, the earlier one gets it.
  const bare = manager.config.extensions.flatMap((one) => (one.unprefixed ? one.name : []));
  const rivals = bare.slice(0, Math.max(bare.indexOf(name), 0));
  return [...rivals, name].filter((one) => accepted.includes(one));
}

async function extensionNamed(given: string, { manager, signal }: OperationContext) {
  const find = () =>
    manager.status().find(({ name }) => extensionKey(name) === extensionKey(given));
  // Plugins may still be being discovered.
  if (!find()) await untilAborted(signal, manager.ready());
  const found = find();
  if (found) return found;
  const names = manager.status().map(({ name }) => name);
  const others = names.length > 0 ? ` There are: ${names.slice(0, 30).join(', ')}.` : '';
  throw notFound('NOT_FOUND', `There is no extension "${given}".`, nearNames(given, names), others);
}

/** The extension whose prefix a public name has, if any. */
export function ownerOf(
  name: string,
  { manager }: { manager: ExtensionManager },
): string | undefined {
  const prefixOf = (extension: string) => `${publicName(extension, 'x').split('__')[0]}__`;
  return manager.status().find((status) => name.startsWith(prefixOf(status.name)))?.name;
}

/** Says that a name is unknown, with the near ones or else `otherwise`. */
export function notFound(
  code: 'NOT_FOUND' | 'TOOL_NOT_FOUND',
  message: string,
  suggestions: string[],
  otherwise: string,
): ToolyardError {
  const near = suggestions.map((name) => `"${name}"`).join(' or ');
  const hint = near ? ` Did you mean ${near}?` : otherwise;
  return new ToolyardError(code, message + hint, { details: { suggestions } });
}

/** Throws the reason, if the only extension that could have had something cannot be used. */
export function requireUsable([only, ...others]: readonly ExtensionReport[]): void {
  if (!only || others.length > 0) return;
  const { name, state, error } = only.status;
  if (only.need) throw new ToolyardError('AUTH_REQUIRED', only.need.message);
  if (error && state !== 'ready')
    throw new ToolyardError(error.code, error.message, { extension: name });
}

/** A line on the extensions that are down, any of which may have what was not found. */
export function downNote(extensions: readonly ExtensionReport[]): string {
  const down = extensions.filter(({ status }) => status.state === 'failed');
  const names = down.map(({ status }) => status.name).join(', ');
  return names && `\nThese did not start, and "toolyard doctor" says why: ${names}.`;
}
