/** The offsets of a part of a text: its first character, and the one after its last. */
export type Span = readonly [start: number, end: number];

export function splice(text: string, [start, end]: Span, content: string): string {
  return text.slice(0, start) + content + text.slice(end);
}

export function lineStart(text: string, offset: number): number {
  return offset === 0 ? 0 : text.lastIndexOf('\n', offset - 1) + 1;
}

/** The offset of the line's break, or of the end of the text. */
export function lineEnd(text: string, offset: number): number {
  const end = text.indexOf('\n', offset);
  return end < 0 ? text.length : end;
}

/** Removes whole lines, and the empty line that set them apart if another or nothing follows. */
export function withoutLines(text: string, [start, end]: Span): string {
  const [before, after] = [text.slice(0, start), text.slice(end + 1)];
  const isApart = before.endsWith('\n\n') && (after === '' || after.startsWith('\n'));
  return (isApart ? before.slice(0, -1) : before) + after;
}
