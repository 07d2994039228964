import { type Config, findSecrets } from '@toolyard/config';
import { AUTH_SCHEME, isFreeText, valuesOf, withValues } from '@toolyard/config/values';
import type { ExtensionConfig } from '@toolyard/core';
import { isSecret } from '@toolyard/core/secrets';
import { unescapeLiterals } from '@toolyard/core/variables';
import { literalsOf } from './mask-entry.js';

const LONG_ENOUGH = 8;
/** A word, path, address or media type, which results are full of. */
const ORDINARY =
  /^[a-z]{0,11}$|^(?:[.~]{0,2}|[a-z]:)[/\\]|^\w+:\/\/|^[\d.:]+\.\d+(?::\d+)?$|^(?:application|text)\//i;

/**
 * What a masked config hides, for masking wherever else it turns up. A config also hides short
 * words under a doubtful name, such as `SESSION=main`, which would garble every text if they were taken too.
 */
export function likelySecrets(config: Partial<Pick<Config, 'extensions' | 'sections'>>): string[] {
  return findSecrets(config)
    .filter(({ name, value }) => isSecret(name, value) || value.length >= LONG_ENOUGH)
    .map(({ value }) => unescapeLiterals(value));
}

/** An entry's likely secrets, and those of its variables and headers that could be one. */
export function possibleSecrets(entry: ExtensionConfig): string[] {
  const blanks = valuesOf(entry)
    .filter(isFreeText)
    .map((it) => ({ ...it, value: '' }));
  const literals = literalsOf(entry)
    .map(({ value }) => unescapeLiterals(String(value)).replace(AUTH_SCHEME, ''))
    .filter((text) => text.length >= LONG_ENOUGH && !ORDINARY.test(text));
  return [
    ...likelySecrets({ extensions: [withValues(entry, blanks)] }),
    ...literals,
    ...keysInCode(entry),
  ];
}

/** What has the shape of a key in an entry's code. */
export function keysInCode({ type, name, code }: ExtensionConfig): string[] {
  return findSecrets({ extensions: [{ type, name, code }] })
    .map(({ value }) => value)
    .filter((value) => isSecret('', value));
}
