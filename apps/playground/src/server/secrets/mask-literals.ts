import { type ExtensionConfig, isJsonObject } from '@toolyard/core';
import { MASK } from '@toolyard/core/secrets';
import { findReferences } from '@toolyard/core/variables';
import { maskEntry } from './mask-entry.js';

const SCHEME = /^(?:Bearer|Basic|Token) /i;
/** A header also knows the short forms of a reference. */
const SYNTAX = { envs: 'explicit', headers: 'braced' } as const;
const BARE_REFERENCE = /^\$[A-Z][A-Z\d_]*$/;
const SWITCH = /^(?:true|false|yes|no|on|off|\d{1,3})$/i;

/**
 * Copies an entry for the page. Neither name nor shape shows that a variable or header is harmless,
 * so each is masked whole, unless it is a switch or only refers to variables.
 */
export function maskLiterals(entry: ExtensionConfig): ExtensionConfig {
  const masked = maskEntry(entry);
  const fields = Object.entries(SYNTAX).flatMap(([field, syntax]) => {
    const [values, guessed] = [entry[field], masked[field]];
    if (!isJsonObject(values) || !isJsonObject(guessed)) return [];
    const members = Object.entries(values).map(([name, value]) => {
      const text = String(value);
      const scheme = SCHEME.exec(text)?.[0] ?? '';
      const literal = findReferences(text, syntax)
        .filter(({ fallback }) => !fallback)
        .reduce((rest, reference) => rest.replace(reference.text, ''), text.slice(scheme.length));
      const isHarmless =
        /^[ :/,]?$/.test(literal) ||
        (field === 'headers' && BARE_REFERENCE.test(text.slice(scheme.length))) ||
        (SWITCH.test(text) && guessed[name] === value);
      return [name, isHarmless ? value : scheme + MASK];
    });
    return [[field, Object.fromEntries(members)]];
  });
  return { ...masked, ...Object.fromEntries(fields) };
}
