import { shortHash } from './short-hash.js';

const LONGEST = 64;
const LONGEST_STEM = 24;
const LEGAL = /^[a-zA-Z][a-zA-Z0-9_-]{0,63}$/;
/** No doubled or final `_`, so that the first `__` of a plain name is always the separator. */
const PLAIN_KEY = /^[a-z](?:_?[a-z0-9-])*$/;
const HASHED = /_h[0-9a-f]{8}$/;

/** What identifies an extension: its name without whitespace, in lower case, punctuation as `_`. */
export function extensionKey(name: string): string {
  return name
    .replace(/\s/g, '')
    .toLowerCase()
    .replace(/[^a-z0-9_\-\u0080-\uffff]/g, '_');
}

/** The prefixed name of a tool or prompt: `key__tool`, tidied and with a hash where need be. */
export function publicName(extension: string, original: string): string {
  return prefixedName(extensionKey(extension), original);
}

export function prefixedName(key: string, original: string): string {
  const plain = `${key}__${original}`;
  // A plain name that looks hashed is hashed too, so that no tool can take another's name.
  if (PLAIN_KEY.test(key) && LEGAL.test(plain) && !HASHED.test(plain)) return plain;
  const suffix = `_h${shortHash(JSON.stringify([key, original]))}`;
  const readable = `${stemOf(key)}__${tidy(original) || 'tool'}`;
  return readable.slice(0, LONGEST - suffix.length) + suffix;
}

/** What every prefixed name of this extension begins with, one or the other. */
export function prefixesOf(key: string): string[] {
  return [...new Set([`${key}__`, `${stemOf(key)}__`])];
}

export function hasPrefixOf(key: string, name: string): boolean {
  return prefixesOf(key).some((prefix) => name.startsWith(prefix));
}

export function isLegalName(name: string): boolean {
  return LEGAL.test(name);
}

function stemOf(key: string): string {
  const stem = tidy(key);
  const lettered = /^[a-z]/.test(stem) ? stem : `ext${stem && '_'}${stem}`;
  return tidy(lettered.slice(0, LONGEST_STEM));
}

function tidy(text: string): string {
  return text.replace(/[^a-zA-Z0-9-]+/g, '_').replace(/^_|_$/g, '');
}
