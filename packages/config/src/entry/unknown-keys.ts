import { nearMiss } from '../near-miss.js';
import { quote } from '../problems.js';
import { entriesOf, type Tree } from '../syntax/tree.js';
import type { Fields } from './fields.js';

/** Other clients' keys that say nothing about how a server runs or which tools it offers. */
const FOREIGN_KEYS = new Set([
  'alwaysAllow',
  'autoApprove',
  'bundled',
  'dev',
  'display_name',
  'gallery',
  'icon',
  'required',
  'settings',
  'source',
  'trust',
  'version',
]);

/** Keys that change how another type runs, so that a user counts on their effect. */
const TYPES_BY_KEY = new Map([
  ['cmd', 'stdio'],
  ['command', 'stdio'],
  ['args', 'stdio'],
  ['cwd', 'stdio'],
  ['uri', 'streamable_http'],
  ['url', 'streamable_http'],
  ['headers', 'streamable_http'],
  ['dependencies', 'inline_python'],
]);

/** Warns of each left-over key that looks like a mistake or a restriction, or is another type's. */
export function warnOfUnknownKeys(fields: Fields, type: string | undefined): void {
  const known = [...fields.known];
  for (const { key, tree } of fields.rest()) {
    if (FOREIGN_KEYS.has(key)) continue;
    const owner = type && TYPES_BY_KEY.get(key);
    const meant = nearMiss(key, known);
    if (owner) {
      if (owner === type || isEmpty(tree)) continue;
      const message = `the key "${key}" is ignored: it belongs to the type ${owner}, not ${type}. Remove it, or change "type".`;
      fields.scope.warn(message, tree.line);
    } else if (meant) {
      fields.scope.warn(`the key ${quote(key)} is ignored. Did you mean "${meant}"?`, tree.line);
    } else if (type && /tools|permission|allow|deny|sandbox/i.test(key)) {
      fields.scope.warn(
        `the key ${quote(key)} is ignored. To restrict tools, use "available_tools" or "excluded_tools".`,
        tree.line,
      );
    }
  }
}

function isEmpty(tree: Tree): boolean {
  if (tree.kind === 'scalar') return tree.value === '';
  return (tree.kind === 'list' ? tree.items : entriesOf(tree)).length === 0;
}
