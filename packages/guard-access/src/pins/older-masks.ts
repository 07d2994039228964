import { isJsonObject } from '@toolyard/core';
import { MASK } from '@toolyard/core/secrets';

/** What an earlier release may have taken for a secret. It has no room for a sentence. */
const SETTING = /^[\w.,:/@~-]{4,40}$/;

/**
 * Whether a pinned definition is this one with some single words masked. Release 1 masked settings
 * such as `4096` and other extensions' passwords, also in keys, and did not save which they were.
 */
export function differsOnlyInMasks(pinned: unknown, now: unknown): boolean {
  if (typeof pinned === 'string') return typeof now === 'string' && fits(pinned, now);
  if (Array.isArray(pinned)) {
    if (!Array.isArray(now) || now.length !== pinned.length) return false;
    return pinned.every((item, index) => differsOnlyInMasks(item, now[index]));
  }
  if (!isJsonObject(pinned) || !isJsonObject(now)) return pinned === now;
  const added = new Set(Object.keys(now).filter((key) => !Object.hasOwn(pinned, key)));
  for (const [key, member] of Object.entries(pinned)) {
    const names = Object.hasOwn(now, key) ? [key] : added;
    let match: string | undefined;
    for (const name of names) {
      if (!fits(key, name) || !differsOnlyInMasks(member, now[name])) continue;
      match = name;
      break;
    }
    if (match === undefined) return false;
    added.delete(match);
  }
  return added.size === 0;
}

function fits(pinned: string, now: string): boolean {
  const [first = '', ...pieces] = pinned.split(MASK);
  if (!now.startsWith(first)) return false;
  let at = first.length;
  for (const [index, piece] of pieces.entries()) {
    const isLast = index === pieces.length - 1;
    const next = isLast ? now.length - piece.length : now.indexOf(piece, at + MASK.length);
    const word = now.slice(at, Math.max(at, next));
    if (!now.startsWith(piece, next) || !(word === MASK || SETTING.test(word))) return false;
    at = next + piece.length;
  }
  return at === now.length;
}
