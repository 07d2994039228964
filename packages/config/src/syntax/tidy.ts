import { SyntaxFault } from './tree.js';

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
