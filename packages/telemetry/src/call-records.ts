import {
  type CallEvent,
  type ExtensionManager,
  isJsonObject,
  type ToolResult,
  ToolyardError,
} from '@toolyard/core';
import { jsonText } from './json-text.js';

/** One ended call, with secrets masked. */
export interface CallRecord extends Omit<CallEvent, 'args' | 'result'> {
  /** The arguments as JSON. Past `maxChars` it is cut, and ends in `…`. */
  input: string;
  /** The result, in the same form. Absent when the call was rejected. */
  output?: string;
  /** The sizes of the two before cutting, and the numbers in the result's `toolyard/usage`. */
  resources: { inputBytes: number; outputBytes: number; [measure: string]: number };
}

/** The bounds of the record. */
export interface CallRecordsOptions {
  /** How many calls are kept; the oldest make way. Default 1,000. */
  maxRecords?: number;
  /** The most characters kept of each input, output and message. Default 4,096. */
  maxChars?: number;
}

/** The latest calls of a manager. */
export interface CallRecords {
  /** In the order in which they ended. */
  list(): CallRecord[];
  /** Stops listening. */
  close(): void;
}

const MAX_MEASURES = 16;

/** Keeps the input, output, time and resources of the latest calls in memory. */
export function callRecords(
  manager: Pick<ExtensionManager, 'on'>,
  { maxRecords = 1000, maxChars = 4096 }: CallRecordsOptions = {},
): CallRecords {
  for (const [name, bound] of Object.entries({ maxRecords, maxChars })) {
    if (Number.isInteger(bound) && bound > 0) continue;
    throw new ToolyardError('CONFIG_INVALID', `${name} must be a whole number above 0.`);
  }
  const records = new Set<CallRecord>();
  // The copy lets go of the whole text, which a mere slice would keep alive.
  const cut = (text: string) =>
    text.length > maxChars ? structuredClone(`${text.slice(0, maxChars - 1)}…`) : text;

  const close = manager.on('call', (call) => {
    const { id, extension, redirectedTo, caller, session, startedAt, durationMs, outcome, result } =
      call;
    const input = jsonText(call.args);
    const output = result && jsonText(result);
    records.add({
      ...{ id, extension, redirectedTo, caller, session, startedAt, durationMs, outcome },
      tool: cut(call.tool),
      message: call.message && cut(call.message),
      input: cut(input),
      output: output && cut(output),
      resources: {
        ...usageOf(result),
        inputBytes: bytesOf(input),
        outputBytes: bytesOf(output ?? ''),
      },
    });
    for (const oldest of records) {
      if (records.size <= maxRecords) break;
      records.delete(oldest);
    }
  });
  return { list: () => [...records], close };
}

function bytesOf(text: string): number {
  return new TextEncoder().encode(text).length;
}

function usageOf(result: ToolResult | undefined): Record<string, number> {
  const usage = result?._meta?.['toolyard/usage'];
  const measures = Object.entries(isJsonObject(usage) ? usage : {}).flatMap(([name, value]) =>
    typeof value === 'number' && name.length <= 64 ? [[name, value] as const] : [],
  );
  return Object.fromEntries(measures.slice(0, MAX_MEASURES));
}
