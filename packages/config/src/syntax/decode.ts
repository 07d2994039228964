import { isUtf8 } from 'node:buffer';
import { SyntaxFault } from './tree.js';

/** Decodes UTF-8 and UTF-16, with or without a byte order mark, and else Windows-1252. */
export function decode(bytes: Uint8Array): { text: string; guessed?: boolean } {
  const [first, second] = bytes;
  if ((first === 0xff && second === 0xfe) || (first !== 0 && second === 0)) {
    return { text: new TextDecoder('utf-16le').decode(bytes) };
  }
  if ((first === 0xfe && second === 0xff) || (first === 0 && second !== 0)) {
    return { text: new TextDecoder('utf-16be').decode(bytes) };
  }
  if (isUtf8(bytes)) return { text: new TextDecoder().decode(bytes) };
  // Only in stream mode do all versions of Node tell Windows-1252 from Latin-1.
  return { text: new TextDecoder('windows-1252').decode(bytes, { stream: true }), guessed: true };
}

const LINE_LEAD =
  /^[ \t\u00a0]*(?:-[ \u00a0]+)?(?:(?:"[^"\n]*"|[\p{L}\d_.-]+)[ \u00a0]*[:=][ \u00a0]*)?/gmu;

/** Undoes what editors, web pages and chats do to a file, and keeps its line numbers. */
export function tidy(source: string): string {
  if (source.includes('\0')) {
    throw new SyntaxFault('this is not a text file in UTF-8 or UTF-16. Save it as UTF-8.');
  }
  const text = unfence(source.replace(/^\uFEFF+/, '').replace(/\r\n?/g, '\n'));
  if (!text.includes('\u00a0')) return text;
  return text.replace(LINE_LEAD, (lead) => lead.replaceAll('\u00a0', ' '));
}

function unfence(text: string): string {
  const opening = /^(\s*)```[\w-]*[ \t]*(?=\n)/.exec(text);
  const trimmed = text.trimEnd();
  if (!opening || !trimmed.endsWith('\n```')) return text;
  return opening[1] + trimmed.slice(opening[0].length, -3);
}
