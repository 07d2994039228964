import type { Pause } from '../pacer.js';

/** A paragraph or list item of a request, or a stretch of code or log that was pasted into it. */
export interface Block {
  text: string;
  kind: 'prose' | 'item' | 'pasted';
}

const FENCE = /^(?:(`{3,})[^`]*|(~{3,}) ?\w*)$/;
const LIST_MARKER = /^(?:[-*•]\s|[(（]?\d{1,3}(?:[.)]\s|[、）]|\.(?=\p{sc=Han})))\s*/u;
const MACHINE_LINE = /[{}=<>|\\\t]|\w\(|\[\w+\]|\d:\d\d:\d\d|:\d+\)?$|[;[\]]$|^"\w+":|^\/[/*]/;
// A person may well write one or two such lines as the request itself.
const MIN_MACHINE_LINES = 3;
// A shorter line was ended on purpose, not by wrapping.
const MIN_WRAPPED_LINE = 60;

/** Divides a request by its layout. Wrapped lines are joined, and list markers left out. */
export async function blocksOf(query: string, pause: Pause): Promise<Block[]> {
  const lines = query.split(/\r\n?|\n/).map((line) => line.trim());
  const machine: boolean[] = [];
  const lastPlaces = new Map<string, number>();
  for (const [at, line] of lines.entries()) {
    await pause();
    machine.push(!LIST_MARKER.test(line) && MACHINE_LINE.test(line));
    if (FENCE.test(line)) lastPlaces.set(line, at);
  }
  const blocks: Block[] = [];
  let fence: string | undefined;
  let wrapped = false;
  for (const [at, line] of lines.entries()) {
    await pause();
    const marker = FENCE.exec(line)?.slice(1).join('');
    // Compilers underline with tildes, so only a fence that is closed in the same way counts.
    const isFence = fence ? line === fence : marker && (lastPlaces.get(marker) ?? 0) > at;
    if (isFence) fence = fence ? undefined : marker;
    if (line === '' || isFence) {
      wrapped = false;
      continue;
    }
    const pasted = fence !== undefined || isAmidMachineLines(machine, at);
    const last = blocks.at(-1);
    const kind = pasted ? 'pasted' : LIST_MARKER.test(line) ? 'item' : 'prose';
    const continues = pasted ? last?.kind === 'pasted' : wrapped && kind === 'prose';
    if (last && continues) last.text += ` ${line}`;
    else blocks.push({ text: line.replace(LIST_MARKER, ''), kind });
    wrapped = !pasted && line.length >= MIN_WRAPPED_LINE && !/^\p{Lu}/u.test(lines[at + 1] ?? '');
  }
  return blocks;
}

/** A plain line between two of a machine's is a comment or a message, and belongs to them. */
function isAmidMachineLines(machine: readonly boolean[], at: number): boolean {
  if (!machine[at] && !(machine[at - 1] && machine[at + 1])) return false;
  const near = machine.slice(Math.max(at - MIN_MACHINE_LINES, 0), at + MIN_MACHINE_LINES + 1);
  return near.filter(Boolean).length >= MIN_MACHINE_LINES;
}
