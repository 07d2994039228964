import { type Content, isJsonObject, type ToolResult } from '@toolyard/core';
import { exactNumber, stringifyJson } from '@toolyard/core/json';
import { type Ending, type Failure, startOf } from './messages.js';
import { objectIn } from './object-in.js';
import type { CallRecord } from './script-calls.js';

/** All that is known of a script that has ended. */
export interface ScriptRun {
  code: string;
  ending: Ending;
  logs: readonly string[];
  calls: readonly CallRecord[];
}

/** Of more calls with one outcome, those in the middle are only counted. */
const MOST_LISTED = 60;
const MOST_QUOTED_CHARS = 160;

const HEADINGS: [CallRecord['status'], string][] = [
  ['ok', 'These calls ran. Do not repeat those that change something:'],
  ['tool_error', 'These calls ran, and the tool reported an error:'],
  ['unknown', 'The outcome of these calls is unknown. Check before you repeat them:'],
  ['refused', 'These calls were refused:'],
];

const HINTS: [RegExp, string][] = [
  [
    /^ReferenceError: (fetch|require|process|fs|set(Timeout|Interval)|URL\w*|Buffer|Text(En|De)coder|Intl|crypto|structuredClone|window|document|module|exports) is not/,
    'A script has only "tools", "console" and the JavaScript language: no network, files, timers or modules.',
  ],
  [/^ReferenceError: could not load module/, 'A script cannot import.'],
  [/^ReferenceError: \w+__\w+ is not/, 'Call a tool as tools.NAME({ … }).'],
  [
    /^TypeError: .*big ?int/i,
    'Integers past 2^53 are BigInts. Number(x) gives the nearest number.',
  ],
  [
    /^RangeError: Maximum call stack/,
    'It passed the stack limit. Use a loop in place of recursion.',
  ],
];

const text = (words: string): Content => ({ type: 'text', text: words });

/** What the model gets: what the script returned and logged, or why it failed and what it had done. */
export function scriptResult(run: ScriptRun): ToolResult {
  const { ending, logs, calls } = run;
  const logged = logs.length > 0 ? [text(`Logged:\n${logs.join('\n')}`)] : [];
  const structuredContent = objectIn(ending.returned ?? '');
  if (!structuredContent) {
    const failure = ending.failure ?? {
      message: 'The script returned something that is not JSON.',
    };
    const report = calls.length > 0 ? describeCalls(calls, ending.unsent) : 'No tool was called.';
    return {
      content: [text(describeFailure(failure, run.code)), text(report), ...logged],
      isError: true,
      _meta: { 'toolyard/script': { ...failure } },
    };
  }

  const { result } = structuredContent;
  const content: Content[] = [];
  if (typeof result === 'string') content.push(text(result));
  else if (result !== undefined)
    content.push(text(exactNumber(structuredContent, 'result') ?? stringifyJson(result)));
  else if (logs.length === 0)
    content.push(text('The script ended, and returned nothing. Use "return" to see a value.'));
  content.push(...mediaIn(ending.media), ...logged);
  const left = calls.filter(({ id }) => ending.unanswered?.includes(id));
  if (left.length > 0 || ending.unsent) {
    const lead = 'The script ended with calls that it had not awaited. No code after them ran.';
    content.push(text(`${lead}\n${describeCalls(left, ending.unsent)}`));
  }
  return { content, structuredContent };
}

function mediaIn(json = '[]'): Content[] {
  return [objectIn(`{"parts":${json}}`)?.parts]
    .flat()
    .filter(isJsonObject)
    .map(({ type, data, mimeType }) => ({
      type: type === 'audio' ? type : 'image',
      data: String(data),
      mimeType: String(mimeType),
    }));
}

function describeFailure({ message, line }: Failure, code: string): string {
  const source = line === undefined ? undefined : code.split('\n')[line - 1]?.trim();
  const isNested = /not a function/.test(message) && /\btools\.\w+\.\w+\(/.test(source ?? '');
  const hint = isNested
    ? 'A tool has one name, as in tools.extension__tool({ … }).'
    : HINTS.find(([pattern]) => pattern.test(message))?.[1];
  const place = source ? `At line ${line}: ${startOf(source, MOST_QUOTED_CHARS)}` : undefined;
  return [message, place ?? (line && `At line ${line}.`), hint].filter(Boolean).join('\n');
}

export function describeCalls(calls: readonly CallRecord[], unsent = 0): string {
  const lines = HEADINGS.flatMap(([status, heading]) => {
    const own = calls.filter((call) => call.status === status);
    return own.length > 0 ? [heading, ...listed(own)] : [];
  });
  if (unsent > 0) lines.push(`${unsent} more were waiting for their turn, and were never sent.`);
  return lines.join('\n');
}

function listed(calls: readonly CallRecord[]): string[] {
  const line = ({ name, args, code }: CallRecord) => `- ${name}(${args})${code ? `: ${code}` : ''}`;
  if (calls.length <= MOST_LISTED) return calls.map(line);
  const half = MOST_LISTED / 2;
  const counts = new Map<string, number>();
  for (const { name } of calls.slice(half, -half)) counts.set(name, (counts.get(name) ?? 0) + 1);
  const middle = [...counts].map(([name, count]) => `${count} of ${name}`).slice(0, MOST_LISTED);
  return [
    ...calls.slice(0, half).map(line),
    `- then ${calls.length - MOST_LISTED} more: ${middle.join(', ')}`,
    ...calls.slice(-half).map(line),
  ];
}
