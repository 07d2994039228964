import type { ManagerParts, ToolFacade, Transport } from './contract/index.js';
import { isJsonObject, isPlainObject } from './json-object.js';
import { ToolyardError } from './toolyard-error.js';

/** The parts in use. A change makes a new object, so whoever holds one has a steady view. */
export type Parts = Required<Pick<ManagerParts, 'guards' | 'middleware' | 'launchers'>> &
  Pick<ManagerParts, 'container' | 'sandbox' | 'model'> & {
    transports: ReadonlyMap<string, Transport>;
    facade?: ToolFacade | undefined;
  };

/** Merges the parts of every `use`, in order. Throws if the parts do not fit together. */
export function mergeParts(groups: readonly ManagerParts[]): Parts {
  const last = <Value>(pick: (group: ManagerParts) => Value | undefined): Value | undefined =>
    groups.map(pick).findLast(Boolean);
  const transports = new Map<string, Transport>();
  for (const transport of groups.flatMap((group) => group.transports ?? [])) {
    const problem = problemOf(transport, transports);
    if (problem) throw new ToolyardError('CONFIG_INVALID', problem);
    transports.set(transport.type, transport);
  }
  const middleware = groups.flatMap(({ middleware }) => middleware ?? []);
  const [facade, another] = middleware.flatMap(({ facade }) => facade ?? []);
  if (another)
    throw new ToolyardError('CONFIG_INVALID', 'Two middleware shape the tools. Give only one.');
  return {
    transports,
    guards: groups.flatMap(({ guards }) => guards ?? []),
    middleware,
    facade,
    launchers: {
      host: last(({ launchers }) => launchers?.host),
      container: last(({ launchers }) => launchers?.container),
      sandbox: last(({ launchers }) => launchers?.sandbox),
    },
    container: last(({ container }) => container),
    sandbox: last(({ sandbox }) => sandbox),
    model: last(({ model }) => model),
  };
}

function problemOf(transport: Transport, earlier: Parts['transports']): string | undefined {
  const { apiVersion, type = 'one of them' } = transport ?? {};
  const found =
    typeof transport === 'function' ? 'is a function: call it' : `has apiVersion ${apiVersion}`;
  if (apiVersion !== 1) return `A transport must have apiVersion 1, but "${type}" ${found}.`;
  return earlier.has(type) ? `Two transports serve the type "${type}". Give only one.` : undefined;
}

/** Refuses what `use` would otherwise take and never run, such as a guard outside a list. */
export function checkParts(parts: ManagerParts): void {
  const kinds = [
    'transports',
    'guards',
    'middleware',
    'launchers',
    'container',
    'sandbox',
    'model',
  ];
  const valid =
    isPlainObject(parts) &&
    Object.keys(parts).every((key) => kinds.includes(key)) &&
    [parts.transports, parts.guards, parts.middleware].every((list) => Array.isArray(list ?? [])) &&
    (parts.guards ?? []).every(isJsonObject) &&
    (parts.middleware ?? []).every((each) => typeof each === 'function');
  if (valid) return;
  const example = '{ guards: [envBlocklist()], middleware: [(call, next) => next()] }';
  throw new ToolyardError('CONFIG_INVALID', `use takes ${kinds.join(', ')}, as in ${example}.`);
}
