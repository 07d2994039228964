import { diffArrays } from 'diff';

/**
 * Takes back what a printer did to lines that no edit touched, such as joining them or moving a
 * comment. `printed` is `written` as the printer gives it, and `edited` is the same with the edits.
 */
export function keepLayout(written: string, printed: string, edited: string): string {
  const [original, base, result] = [written.split('\n'), printed.split('\n'), edited.split('\n')];
  const edits = differences(base, result);
  for (const { start, end, lines } of differences(base, original).reverse()) {
    if (edits.some((edit) => edit.start < end && start < edit.end)) continue;
    const shift = edits
      .filter((edit) => edit.end <= start)
      .reduce((sum, edit) => sum + edit.lines.length - (edit.end - edit.start), 0);
    result.splice(start + shift, end - start, ...lines);
  }
  return result.join('\n');
}

/** Lines that stand in the place of those from `start` up to `end`. */
interface Difference {
  start: number;
  end: number;
  lines: string[];
}

function differences(before: string[], after: string[]): Difference[] {
  const all: Difference[] = [];
  let at = 0;
  for (const { added, removed, value } of diffArrays(before, after)) {
    const start = at;
    if (!added) at += value.length;
    if (!added && !removed) continue;
    const last = all.at(-1);
    const lines = added ? value : [];
    if (last?.end === start) Object.assign(last, { end: at, lines: [...last.lines, ...lines] });
    else all.push({ start, end: at, lines });
  }
  return all;
}
