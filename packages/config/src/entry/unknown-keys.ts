import { nearMiss } from '../near-miss.js';
import { quote } from '../problems.js';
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

/** Warns of each left-over key that looks like a mistake, or like a restriction. */
export function warnOfUnknownKeys(fields: Fields): void {
  const known = [...fields.known];
  for (const { key, tree } of fields.rest()) {
    if (FOREIGN_KEYS.has(key)) continue;
    const meant = nearMiss(key, known);
    if (meant) {
      fields.scope.warn(`the key ${quote(key)} is ignored. Did you mean "${meant}"?`, tree.line);
    } else if (/tools|permission|allow|deny|sandbox/i.test(key)) {
      fields.scope.warn(
        `the key ${quote(key)} is ignored. To restrict tools, use "available_tools" or "excluded_tools".`,
        tree.line,
      );
    }
  }
}
