import { maskConfig } from '@toolyard/config';
import type { ExtensionConfig } from '@toolyard/core';
import { MASK } from '@toolyard/core/secrets';
import { findReferences, type Reference } from '@toolyard/core/variables';
import { type Value, valueAt, valuesOf, withValues } from './values.js';

/** Code and prose. What looks like a secret in them, as `sort_key = "length"` does, seldom is one. */
const FREE_TEXT = new Set<unknown>([
  ...['name', 'type', 'code', 'tools'],
  ...['description', 'display_name', 'instructions'],
]);
/** The scheme of an `Authorization` header. */
export const SCHEME = /^(?:Bearer|Basic|Token) /i;
const SEPARATOR = /^[ :/,]?$/;
const SWITCH = /^(?:true|false|yes|no|on|off|\d{1,3})$/i;

/** Whether a value is in a field that is shown and saved as it was written. */
export function isFreeText({ path }: Value): boolean {
  return FREE_TEXT.has(path[0]);
}

/** The references that the manager expands in a value of an entry. */
export function referencesOf({ path: [field], value }: Value) {
  return findReferences(String(value), takesShortForms(field) ? 'all' : 'explicit');
}

/** Those of them that stand for a caller's credential, and not for a variable of the host. */
export function callerReferencesOf(it: Value): Reference[] {
  return referencesOf(it).filter(({ source }) => source === 'caller');
}

/** What a text between references gives: `${literal:…}` is opened and, with `escapes`, `$$` is one sign. */
export function plainText(text: string, escapes = false): string {
  const written = escapes ? /\$\$|\$\{literal:([^}]*)\}/g : /\$\{literal:([^}]*)\}/g;
  return text.replace(written, (_, inner?: string) => inner ?? '$');
}

/** Whether `$NAME` is a reference in this field of an entry, and `$$` a dollar sign. */
export function takesShortForms(field: unknown): boolean {
  return field !== 'cmd' && field !== 'args' && field !== 'envs';
}

/** Copies an entry, with masks for what looks like a secret and for the secrets that `redact` knows. */
export function maskSecrets(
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

/**
 * Copies an entry for the page. Neither name nor shape shows that a variable or header is harmless,
 * so each is masked whole, unless it is a switch or only refers to variables.
 */
export function maskForPage(
  entry: ExtensionConfig,
  redact: (value: unknown) => unknown,
): ExtensionConfig {
  const masked = maskSecrets(entry, redact);
  const whole = literalsOf(entry)
    .filter(({ path, value }) => !SWITCH.test(String(value)) || valueAt(masked, path) !== value)
    .map((it) => ({ ...it, value: hideWhole(it) }));
  return withValues(masked, whole);
}

/** A caller's credentials stay in sight, since they decide who gets an instance. */
function hideWhole(it: Value): string {
  const text = String(it.value);
  let hidden = SCHEME.exec(text)?.[0] ?? '';
  const references = callerReferencesOf(it);
  if (references.length === 0) return hidden + MASK;
  const hide = (part: string): string => (SEPARATOR.test(part) ? part : MASK);
  let done = hidden.length;
  for (const { text: written, index, name, fallback } of references) {
    hidden += hide(text.slice(done, index)) + (fallback ? `\${caller:${name}:-${MASK}}` : written);
    done = index + written.length;
  }
  return hidden + hide(text.slice(done));
}

/** The variables and headers of an entry that say more than which variables to look up. */
export function literalsOf({ envs, headers }: ExtensionConfig): Value[] {
  return valuesOf({ envs: envs ?? {}, headers: headers ?? {} }).filter((it) => {
    const literal = referencesOf(it)
      .filter(({ fallback }) => !fallback)
      .reduce((rest, { text }) => rest.replace(text, ''), String(it.value).replace(SCHEME, ''));
    return !SEPARATOR.test(literal);
  });
}
