import { isPlainObject } from '../json-object.js';
import { MASK } from './masked-copy.js';

/** Three stars that are part neither of a longer run nor of a word, as those of Markdown are. */
const STARS = /(?<![*\p{L}\p{N}])\*{3}(?![*\p{L}\p{N}])/u;
/** Markdown's emphasis around punctuation and its rule, a banner, and rsync's pattern for a folder with all that is in it. */
const HONEST =
  /\*{3}\p{L}[^*\n]*\*{3}|\n\n\*{3}\n\n|^\*{3} [\p{L} ]+ \*{3}$|^(?:--\w+=)?[\w.-][\w./-]*\/\*{3}$/gu;
/** In a program, stars are mostly for printing, so only the places of a secret count. */
const STARS_IN_CODE = /(?:^\s*\w+ ?= ?|Bearer |:\/\/[^\s:/]*:)\*{3}(?!\*)/m;
/** Fields that are only read by people and models. */
const PROSE = /^(?:name|description|display_name|instructions|tools)$/;
/** A setting that says what to show in place of something. */
const ABOUT_STARS =
  /(?:mask(?:_?(?:with|text|string|char|value))?|redact(?:ion|ed)?(?:_?(?:with|text|string))?|replacement|placeholder|separator|delimiter)$/i;

/**
 * Looks through a config for the `***` that stands for a secret wherever one is shown. If it finds
 * one, it gives its path and a sentence that names the field and the fix. `root` begins the path.
 */
export function findMask(
  config: unknown,
  root: readonly string[] = [],
): { path: string[]; message: string } | undefined {
  const path = maskedPath(config, root, '', new Set());
  return (
    path && {
      path: [...path],
      message: `${path.join('.')} holds ${MASK}, which is how a hidden value is shown. Write the real value there, or refer to a variable that has it.`,
    }
  );
}

/** `label` is the name of the member, or the flag before an item of a list. */
function maskedPath(
  value: unknown,
  path: readonly string[],
  label: string,
  seen: Set<unknown>,
): readonly string[] | undefined {
  if (typeof value === 'string') return isMasked(value, label, path) ? path : undefined;
  if (seen.has(value) || !(Array.isArray(value) || isPlainObject(value))) return undefined;
  seen.add(value);
  let previous: unknown;
  for (const [key, member] of Object.entries(value)) {
    const flag = typeof previous === 'string' && previous.startsWith('-') ? previous : '';
    const own = Array.isArray(value) ? flag : key;
    previous = member;
    if (path.length === 0 ? PROSE.test(key) : key === 'instructions') continue;
    const found = maskedPath(member, [...path, key], own, seen);
    if (found) return found;
  }
  return undefined;
}

function isMasked(text: string, label: string, path: readonly string[]): boolean {
  if (!text.includes(MASK)) return false;
  if (path.join() === 'code') return STARS_IN_CODE.test(text);
  const name = /^(--[\w-]+)=\*{3}$/.exec(text)?.[1] ?? label;
  return !ABOUT_STARS.test(name.replace(/-/g, '_')) && STARS.test(text.replace(HONEST, ''));
}
