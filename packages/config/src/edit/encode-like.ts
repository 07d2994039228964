import { type DecodedText, decodeText } from '@toolyard/sdk/text';
import { diffArrays } from 'diff';

/** Encodes a text whose lines end in `\n` the way in which the original was stored. */
export function encodeLike(original: DecodedText, edited: string): Uint8Array {
  const { encoding, bom } = original;
  const text = (bom ? '\uFEFF' : '') + withEndingsOf(original.text, edited);
  if (encoding === 'utf-16le') return Buffer.from(text, 'utf16le');
  if (encoding === 'utf-16be') return Buffer.from(text, 'utf16le').swap16();
  return (encoding === 'windows-1252' && inWindows1252(text)) || Buffer.from(text);
}

/** A line that stays keeps its own ending, and a new one gets that of the first line. */
function withEndingsOf(original: string, edited: string): string {
  const endings = original.match(/\r\n?|\n/g) ?? [];
  const [usual = '\n'] = endings;
  if (endings.every((ending) => ending === usual)) return edited.replaceAll('\n', usual);
  const kept: string[] = [];
  let at = 0;
  for (const part of diffArrays(original.split(/\r\n?|\n/), edited.split('\n'))) {
    for (const _ of part.value) {
      const ending = part.added ? usual : (endings[at++] ?? usual);
      if (!part.removed) kept.push(ending);
    }
  }
  let line = 0;
  return edited.replaceAll('\n', () => kept[line++] ?? usual);
}

/** Gives nothing for a text that has other characters, which only UTF-8 can then hold. */
function inWindows1252(text: string): Uint8Array | undefined {
  const bytes = Uint8Array.from({ length: 255 }, (_, index) => index + 1);
  const characters = decodeText(bytes, { fallback: 'windows-1252' }).text;
  const codes = Uint8Array.from(text, (character) => characters.indexOf(character) + 1);
  return codes.includes(0) ? undefined : codes;
}
