import stringWidth from 'string-width';
import { oneLine, paint } from './output.js';

/** Aligned under a header on a terminal, with the last column cut to fit; tab-separated elsewhere. */
export function table(header: readonly string[], rows: readonly (readonly string[])[]): string {
  const cells = rows.map((row) => row.map(oneLine));
  if (!process.stdout.isTTY) return cells.map((row) => row.join('\t')).join('\n');
  const widths = header
    .slice(0, -1)
    .map(
      (title, column) =>
        cells.reduce(
          (widest, row) => Math.max(widest, stringWidth(row[column] ?? '')),
          title.length,
        ) + 2,
    );
  const room = Math.max(
    (process.stdout.columns || 100) - widths.reduce((sum, width) => sum + width, 0),
    20,
  );
  const line = (row: readonly string[]): string =>
    row
      .map((cell, column) => {
        const width = widths[column];
        return width === undefined ? cut(cell, room) : cell + ' '.repeat(width - stringWidth(cell));
      })
      .join('')
      .trimEnd();
  return [paint('bold', line(header)), ...cells.map(line)].join('\n');
}

function cut(text: string, width: number): string {
  const characters = [...text].slice(0, width + 1);
  if (characters.length <= width && stringWidth(text) <= width) return text;
  while (stringWidth(characters.join('')) >= width) characters.pop();
  return `${characters.join('')}…`;
}
