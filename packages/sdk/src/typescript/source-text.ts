/** What ends a line, steers a terminal or reverses the text after it. */
const UNPRINTABLE = /[\p{Cc}\p{Cs}\p{Zl}\p{Zp}\u202a-\u202e\u2066-\u2069\ufeff]/gu;

/** A string literal that stays on one line. */
export function quote(text: string): string {
  return JSON.stringify(text).replace(
    UNPRINTABLE,
    (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );
}

/** The name of a member, in quotes unless it is an identifier. A bare `new(…)` would be a constructor. */
export function memberName(name: string): string {
  return /^[A-Za-z_$][\w$]*$/.test(name) && name !== 'new' ? name : quote(name);
}

/** Any text as the name of a type, which begins with a capital and so is no keyword. */
export function typeName(text: string): string {
  const words = text.match(/[A-Za-z0-9]+/g) ?? [];
  const name = words.map((word) => word.charAt(0).toUpperCase() + word.slice(1)).join('');
  return (/^[A-Z]/.test(name) ? name : `Type${name}`).slice(0, 80);
}

/** A documentation comment and its line break, or nothing for a text that is blank. */
export function comment(text: string, indent: string): string {
  const lines = text
    .split(/\r\n|[\n\r\u0085\u2028\u2029]/)
    .map((line) => line.replace(UNPRINTABLE, ' ').trimEnd())
    .join('\n')
    .trim()
    .replaceAll('*/', '*\\/')
    // The compiler obeys `@ts-expect-error` in any comment.
    .replaceAll('@ts-', '\\@ts-')
    .split('\n');
  if (lines.length === 1) return lines[0] ? `${indent}/** ${lines[0]} */\n` : '';
  const body = lines.map((line) => `${indent} *${line && ' '}${line}\n`).join('');
  return `${indent}/**\n${body}${indent} */\n`;
}

/** Orders by code units, which unlike a locale's order is the same on every machine. */
export function byCodeUnits(a: string, b: string): number {
  return Number(a > b) - Number(a < b);
}
