import { maskConfig } from '@toolyard/config';
import type { ExtensionConfig } from '@toolyard/core';
import { MASK } from '@toolyard/core/secrets';
import { hiddenIn } from './masked-spots.js';

/** Copies an entry, with a mask for what looks like a secret by its name or shape. */
export function maskEntry(entry: ExtensionConfig): ExtensionConfig {
  const config = { extensions: [entry], invalid: [], problems: [], sections: {}, searchPaths: [] };
  const [masked = entry] = maskConfig(config).extensions;
  if (typeof entry.code !== 'string' || typeof masked.code !== 'string') return masked;
  return { ...masked, code: maskLiteralsOnly(entry.code, masked.code) };
}

/** In code, `key=len` and `token: str` hold no secret: only strings and random words can. */
function maskLiteralsOnly(code: string, masked: string): string {
  const hidden = hiddenIn(code, masked);
  return masked.split(MASK).reduce((text, after, index) => {
    const part = hidden[index - 1] ?? '';
    const quote = /^(["']).*\1$/s.exec(part)?.[1] ?? '';
    const line = text.slice(text.lastIndexOf('\n') + 1);
    const inString = (line.match(/["']/g)?.length ?? 0) % 2 === 1;
    const isSecret = quote !== '' || inString || (part.length >= 12 && /\d/.test(part));
    return text + (isSecret ? quote + MASK + quote : part) + after;
  });
}
