import type { ExtensionConfig } from '@toolyard/core';
import { findReferences, type VariableReference } from '@toolyard/core/variables';
import { maskConfig } from '../masking/mask-config.js';
import { type PlacedValue, valueAt, valuesOf, withValues } from './values.js';

/** Code and prose. What looks like a secret in them, as `sort_key = "length"` does, seldom is one. */
const FREE_TEXT = new Set<unknown>([
  ...['name', 'type', 'code', 'tools'],
  ...['description', 'display_name', 'instructions'],
]);
/** The scheme of an `Authorization` header. */
export const AUTH_SCHEME = /^(?:Bearer|Basic|Token) /i;

/** Whether a value is in a field that is shown and saved as it was written. */
export function isFreeText({ path }: PlacedValue): boolean {
  return FREE_TEXT.has(path[0]);
}

/** The references that the manager expands in a value of an entry. */
export function referencesOf({ path: [field], value }: PlacedValue): VariableReference[] {
  return findReferences(String(value), referenceSyntaxOf(field));
}

/** Those of them that stand for a caller's credential, and not for a variable of the host. */
export function callerReferencesOf(it: PlacedValue): VariableReference[] {
  return referencesOf(it).filter(({ source }) => source === 'caller');
}

/** In most fields of an entry, `$NAME` is a reference too, and `$$` a dollar sign. */
export function referenceSyntaxOf(field: unknown): 'explicit' | 'all' {
  return field === 'cmd' || field === 'args' || field === 'envs' ? 'explicit' : 'all';
}

/** Copies an entry, with masks for what looks like a secret and for the secrets that `redact` knows. */
export function maskEntrySecrets(
  entry: ExtensionConfig,
  redact: (value: unknown) => unknown,
): ExtensionConfig {
  const config = { extensions: [entry], invalid: [], problems: [], sections: {}, searchPaths: [] };
  const [guessed] = maskConfig(config).extensions;
  const masked = valuesOf(entry)
    .filter((it) => !isFreeText(it))
    .map((it) => ({ ...it, value: redact(valueAt(guessed, it.path)) }));
  return withValues(entry, masked);
}
