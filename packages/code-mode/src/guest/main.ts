// Runs inside QuickJS before each script, as the body of a function that is given these two.
import type { Outside } from '../messages.js';
import { installExactJson, writeJson } from './exact-json.js';
import { plainJson } from './plain-json.js';
import { createTools } from './tools.js';

declare const outside: Outside;
/** Filled in here, for the worker to call. */
declare const inside: Record<string, unknown>;

const LEVELS = ['log', 'info', 'debug', 'warn', 'error', 'trace', 'dir', 'table', 'group'];
const SILENT = ['groupEnd', 'time', 'timeLog', 'timeEnd', 'count', 'clear'];

const inBrackets = (what: string): string => `[${what}]`;

function show(value: unknown): string {
  if (value instanceof Error) {
    const { code } = value as { code?: unknown };
    return `${value.name}${typeof code === 'string' ? ` (${code})` : ''}: ${value.message}`;
  }
  return typeof value === 'object' ? plainJson(value, inBrackets) : String(value);
}

function log(...values: unknown[]): void {
  const [first, ...rest] = values;
  const fill = (mark: string) => (rest.length > 0 ? show(rest.shift()) : mark);
  const lead = typeof first === 'string' ? first.replace(/%[sdifoOj]/g, fill) : show(first);
  outside.log(values.length > 0 ? [lead, ...rest.map(show)].join(' ') : '');
}

function assert(holds: unknown, ...values: unknown[]): void {
  if (!holds) log('Assertion failed:', ...values);
}

/** Images and audio are taken out wherever they stand, since a model cannot read their base64. */
function finish(result: unknown): void {
  const media: object[] = [];
  const returned = plainJson({ result }, inBrackets, (value) => {
    const { type, data, mimeType } = value as Record<string, unknown>;
    if ((type !== 'image' && type !== 'audio') || typeof data !== 'string') return undefined;
    if (typeof mimeType !== 'string') return undefined;
    media.push({ type, data, mimeType });
    return { ...value, data: `[attachment ${media.length}]` };
  });
  outside.finish(returned, writeJson(media, null));
}

function fail(thrown: unknown): void {
  outside.fail(show(thrown), thrown instanceof Error ? `${thrown.stack}` : '');
}

inside.show = show;
inside.start = (script: () => Promise<unknown>, settings: string): void => {
  const { tools, answer, send } = createTools(outside, JSON.parse(settings));
  const console = Object.fromEntries([
    ...LEVELS.map((level) => [level, log]),
    ...SILENT.map((name) => [name, () => {}]),
    ['assert', assert],
  ]);
  installExactJson();
  Object.assign(globalThis, { tools, console });
  Object.assign(inside, { answer, send });
  script().then(finish).catch(fail);
};
