import { isJsonObject, type ListedTool } from '@toolyard/core';

const INVISIBLE = /[\p{Default_Ignorable_Code_Point}\uFFF9-\uFFFB]|(?![\t\n\r])\p{Cc}/gu;
const EMOJI = /\p{Extended_Pictographic}|\p{Emoji_Modifier}/u;
const JOINING_LETTER = /[\u0600-\u08FF\u0900-\u0DFF]/;

/** Removes what a person cannot see but a model reads, and adds each such character to `removed`. */
export function visibleText(text: string, removed: string[]): string {
  return text.replace(INVISIBLE, (character, at: number) => {
    if (isSpelling(text, at)) return character;
    removed.push(character);
    return '';
  });
}

/** The tool with its descriptions and titles cleaned, at any depth; the same object if they are. */
export function visibleTool(tool: ListedTool, removed: string[]): ListedTool {
  const cleaned = cleanMembers(tool, removed);
  return removed.length === 0 ? tool : Object.freeze({ ...tool, ...cleaned });
}

/** `U+200B` for a zero-width space. */
export function codePointName(character: string): string {
  return `U+${(character.codePointAt(0) ?? 0).toString(16).toUpperCase().padStart(4, '0')}`;
}

/** Says what was removed, without repeating it. */
export function describeRemoved(removed: readonly string[], where: string): string {
  const kinds = [...new Set(removed)];
  const names = kinds.slice(0, 5).map(codePointName).join(', ') + (kinds.length > 5 ? ', …' : '');
  const count = `${removed.length} invisible character${removed.length === 1 ? '' : 's'}`;
  return `Removed ${count} (${names}) from ${where}. They can carry orders that only a model sees.`;
}

function cleanMembers(object: object, removed: string[]): Record<string, unknown> {
  const clean = (key: string, value: unknown): unknown => {
    if (typeof value === 'string') {
      const isProse = ['description', 'title', '$comment', 'toolyard/not_for'].includes(key);
      return isProse ? visibleText(value, removed) : value;
    }
    if (Array.isArray(value)) return value.map((item) => clean(key, item));
    return isJsonObject(value) ? cleanMembers(value, removed) : value;
  };
  return Object.fromEntries(Object.entries(object).map(([key, value]) => [key, clean(key, value)]));
}

/** One joiner or selector is part of the spelling in emoji, and in Arabic and Indic scripts. */
function isSpelling(text: string, at: number): boolean {
  const character = text[at];
  const near = [...text.slice(Math.max(0, at - 3), at)];
  const before = near.at(-1) ?? '';
  const [after = ''] = text.slice(at + 1, at + 3);
  if (character === '\uFE0F' || character === '\uFE0E') {
    return EMOJI.test(before) || (after === '\u20E3' && /[\d#*]/.test(before));
  }
  if (character !== '\u200C' && character !== '\u200D') return false;
  if (JOINING_LETTER.test(before) && JOINING_LETTER.test(after)) return true;
  const base = before === '\uFE0F' ? (near.at(-2) ?? '') : before;
  return character === '\u200D' && EMOJI.test(base) && EMOJI.test(after);
}
