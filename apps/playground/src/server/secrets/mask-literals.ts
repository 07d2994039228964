import { type ExtensionConfig, isJsonObject } from '@toolyard/core';
import { maskEntry } from './mask-entry.js';
import { MASK } from './masker.js';

const SCHEME = /^(?:Bearer|Basic|Token) /i;
/** References that have no default. A header also knows the short forms. */
const REFERENCES = {
  envs: /\$\{env:\w+(?::-)?\}/g,
  headers: /\$\{(?:env:)?\w+(?::-)?\}|^\$[A-Z][A-Z\d_]*$/g,
};
const SWITCH = /^(?:true|false|yes|no|on|off|\d{1,3})$/i;

/**
 * Copies an entry for the page. Neither name nor shape shows that a variable or header is harmless,
 * so each is masked whole, unless it is a switch or only refers to variables.
 */
export function maskLiterals(entry: ExtensionConfig): ExtensionConfig {
  const masked = maskEntry(entry);
  const fields = Object.entries(REFERENCES).flatMap(([field, references]) => {
    const [values, guessed] = [entry[field], masked[field]];
    if (!isJsonObject(values) || !isJsonObject(guessed)) return [];
    const members = Object.entries(values).map(([name, value]) => {
      const text = String(value);
      const scheme = SCHEME.exec(text)?.[0] ?? '';
      const literal = text.slice(scheme.length).replace(references, '');
      const isHarmless =
        /^[ :/,]?$/.test(literal) || (SWITCH.test(text) && guessed[name] === value);
      return [name, isHarmless ? value : scheme + MASK];
    });
    return [[field, Object.fromEntries(members)]];
  });
  return { ...masked, ...Object.fromEntries(fields) };
}
