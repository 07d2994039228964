import { nearMiss } from '../near-miss.js';
import { quote } from '../problems.js';
import { isEmpty, toValue } from '../syntax/tree.js';
import type { Field, Fields } from './fields.js';
import { HARMLESS_KEYS, NEUTRAL_VALUES, UNSUPPORTED_KEYS } from './foreign-keys.js';
import { isMeantAsPer } from './instance-fields.js';

/** Words that show a key of some client to be about reaching a server, or about keeping it off. */
const REACHING =
  /auth(?!or$)|header|token|secret|proxy|cert|ssl|tls|timeout|callback|redirect|request|^env(?!ironment$)|disable|block|^active$|^isActive$/i;

/** Keys that change how another type runs, so that a user counts on their effect. */
const TYPES_BY_KEY = new Map([
  ['cmd', 'stdio'],
  ['command', 'stdio'],
  ['args', 'stdio'],
  ['cwd', 'stdio'],
  ['uri', 'streamable_http'],
  ['url', 'streamable_http'],
  ['headers', 'streamable_http'],
  ['spec', 'openapi'],
  ['dependencies', 'inline_python'],
]);

/** Warns of each left-over key that looks like a mistake or a restriction, or is another type's. */
export function warnOfUnknownKeys(fields: Fields, type: string | undefined): void {
  const known = [...fields.known];
  for (const { key, tree } of fields.rest()) {
    if (HARMLESS_KEYS.has(key) || isIdle({ key, tree })) continue;
    // It has had a warning of its own.
    if (isMeantAsPer(key, tree) && !fields.has('per')) continue;
    const advice = UNSUPPORTED_KEYS.get(key);
    const owner = type && TYPES_BY_KEY.get(key);
    const meant = nearMiss(key, known);
    if (owner) {
      if (owner === type || isEmpty(tree)) continue;
      const message = `the key "${key}" is ignored: it belongs to the type ${owner}, not ${type}. Remove it, or change "type".`;
      fields.scope.warn(message, tree.line);
    } else if (advice) {
      fields.scope.warn(`the key "${key}" is ignored. ${advice}`, tree.line);
    } else if (meant) {
      fields.scope.warn(`the key ${quote(key)} is ignored. Did you mean "${meant}"?`, tree.line);
    } else if (type && /tools|permission|allow|deny|sandbox/i.test(key)) {
      fields.scope.warn(
        `the key ${quote(key)} is ignored. To restrict tools, use "available_tools" or "excluded_tools".`,
        tree.line,
      );
    } else if (type && REACHING.test(key) && !isEmpty(tree)) {
      fields.scope.warn(
        `the key ${quote(key)} is ignored: the type ${type} has no such field.`,
        tree.line,
      );
    }
  }
}

/** Warns of every left-over key of a map such as `oauth`, all of which is about reaching the server. */
export function warnOfNestedKeys(fields: Fields, parent: string): void {
  for (const { key, tree } of fields.rest()) {
    if (isEmpty(tree) || isIdle({ key, tree })) continue;
    const meant = nearMiss(key, [...fields.known]);
    const advice =
      UNSUPPORTED_KEYS.get(key) ??
      (meant ? `Did you mean "${meant}"?` : 'Toolyard connects without it.');
    fields.scope.warn(`the key ${quote(`${parent}.${key}`)} is ignored. ${advice}`, tree.line);
  }
}

/** Whether a key that Toolyard does not support asks for nothing. */
function isIdle({ key, tree }: Field): boolean {
  return UNSUPPORTED_KEYS.has(key) && (isEmpty(tree) || NEUTRAL_VALUES.get(key) === toValue(tree));
}
