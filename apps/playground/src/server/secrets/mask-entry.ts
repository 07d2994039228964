import {
  AUTH_SCHEME,
  callerReferencesOf,
  maskEntrySecrets,
  type PlacedValue,
  referencesOf,
  valueAt,
  valuesOf,
  withValues,
} from '@toolyard/config/values';
import type { ExtensionConfig } from '@toolyard/core';
import { MASK } from '@toolyard/core/secrets';

const SEPARATOR = /^[ :/,]?$/;
const SWITCH = /^(?:true|false|yes|no|on|off|\d{1,3})$/i;

/**
 * Copies an entry for the page. Neither name nor shape shows that a variable or header is harmless,
 * so each is masked whole, unless it is a switch or only refers to variables.
 */
export function maskForPage(
  entry: ExtensionConfig,
  redact: (value: unknown) => unknown,
): ExtensionConfig {
  const masked = maskEntrySecrets(entry, redact);
  const whole = literalsOf(entry)
    .filter(({ path, value }) => !SWITCH.test(String(value)) || valueAt(masked, path) !== value)
    .map((it) => ({ ...it, value: hideWhole(it) }));
  return withValues(masked, whole);
}

/** A caller's credentials stay in sight, since they decide who gets an instance. */
function hideWhole(it: PlacedValue): string {
  const text = String(it.value);
  let hidden = AUTH_SCHEME.exec(text)?.[0] ?? '';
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
export function literalsOf({ envs, headers }: ExtensionConfig): PlacedValue[] {
  return valuesOf({ envs: envs ?? {}, headers: headers ?? {} }).filter((it) => {
    const literal = referencesOf(it)
      .filter(({ fallback }) => !fallback)
      .reduce(
        (rest, { text }) => rest.replace(text, ''),
        String(it.value).replace(AUTH_SCHEME, ''),
      );
    return !SEPARATOR.test(literal);
  });
}
