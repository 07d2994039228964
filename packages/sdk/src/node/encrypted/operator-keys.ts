import { hkdfSync } from 'node:crypto';
import { ToolyardError } from '@toolyard/core';

const MOST_KEYS = 10;

/** What is derived from a key that the operator gave, which itself is not kept. */
export interface OperatorKey {
  /** Encrypts. */
  readonly sealing: Buffer;
  /** Hides the entries' names, if this is the first key that the store ever had. */
  readonly naming: Buffer;
}

/** Checks the keys, or throws `CONFIG_INVALID` without quoting one. */
export function readKeys(given: string | readonly string[]): [OperatorKey, ...OperatorKey[]] {
  const texts: readonly unknown[] = Array.isArray(given) ? given : [given];
  if (texts.length > MOST_KEYS) {
    const message = `There are more than ${MOST_KEYS} secret keys. Remove the old ones, which a rotation needs only while it lasts.`;
    throw new ToolyardError('CONFIG_INVALID', message);
  }
  const read = (text: unknown, index: number): OperatorKey => {
    const key = typeof text === 'string' ? text.trim() : '';
    if (looksRandom(key)) return { sealing: derive(key, 'sealing'), naming: derive(key, 'naming') };
    const which = texts.length > 1 ? `Secret key ${index + 1} of the list` : 'The secret key';
    const fault = key
      ? 'is too weak: it must be 32 or more random bytes, in base64 or hex'
      : 'is empty';
    const message = `${which} ${fault}. Make one with "openssl rand -base64 32".`;
    throw new ToolyardError('CONFIG_INVALID', message);
  };
  return [read(texts[0], 0), ...texts.slice(1).map((text, index) => read(text, index + 1))];
}

/** It catches passwords and placeholders. Fewer than one random key in a billion fails it. */
function looksRandom(key: string): boolean {
  if (key.length > 1024 || /(.{12}).*\1/.test(key)) return false;
  const distinct = new Set(key).size;
  if (/^[\da-f]+$/i.test(key)) return key.length >= 64 && distinct >= 10;
  const isMixed = /[a-z]/.test(key) && /[A-Z]/.test(key);
  return /^[\w+/-]{43,}={0,2}$/.test(key) && isMixed && distinct >= 18;
}

function derive(key: string, purpose: string): Buffer {
  return Buffer.from(hkdfSync('sha256', key, 'toolyard secrets 1', purpose, 32));
}
