/** At most `length` UTF-16 units from the start of a text. A cut never leaves half a character. */
export function truncateText(text: string, length: number): string {
  return text.length <= length ? text : text.slice(0, length).replace(/[\ud800-\udbff]$/, '');
}
