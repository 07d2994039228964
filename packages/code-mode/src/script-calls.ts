import {
  type Caller,
  type CallOptions,
  type ErrorCode,
  type JsonObject,
  messageOf,
  type ToolResult,
  ToolyardError,
} from '@toolyard/core';
import { stringifyJson } from '@toolyard/core/json';
import { settlesWithin, untilAborted } from '@toolyard/core/timing';
import { isForModel } from '@toolyard/sdk';
import { convertArguments } from '@toolyard/sdk/schema';
import type { Answer } from './messages.js';
import { objectIn } from './object-in.js';
import type { ScriptHost } from './thread.js';

/** One call of a script, as a host hears of it: once when it starts, and once when it ends. */
export interface ScriptCall {
  /** The same for all calls of one run of a script. */
  readonly script: string;
  /** Its place among them, from 1. */
  readonly index: number;
  /** The tool's public name. */
  readonly name: string;
  /** As the script gave them. Secrets are not masked. */
  readonly args: JsonObject;
  /** The line of the script that made it. */
  readonly line: number | undefined;
  /** Absent when the host itself runs the script. */
  readonly caller: Caller | undefined;
  /** The conversation, if the script has one. */
  readonly session: string | undefined;
  /** With `tool_error` the result has `isError`. A `refused` call did not run, and an `unknown` one may have. */
  readonly status: 'running' | 'ok' | 'tool_error' | 'refused' | 'unknown';
  /** What the tool gave, if it answered. */
  readonly result?: ToolResult;
  /** Why it gave nothing, for `refused` and `unknown`. */
  readonly error?: ToolyardError;
  /** Set once it has ended. */
  readonly durationMs?: number;
}

/** One line that a script has logged. */
export interface ScriptLine extends Pick<ScriptCall, 'script' | 'caller' | 'session'> {
  readonly text: string;
}

/** What is kept of a call, to tell the model if the script fails. */
export interface CallRecord {
  id: number;
  name: string;
  /** The beginning of their JSON. */
  args: string;
  status: ScriptCall['status'];
  code?: ErrorCode | undefined;
}

export interface ScriptCallsOptions {
  callTool(name: string, args: JsonObject, options: CallOptions): Promise<ToolResult>;
  /** Those of the call of `run_code`. */
  options: CallOptions;
  mostResultChars: number;
  onCall: ((call: ScriptCall) => void) | undefined;
  onConsole: ((line: ScriptLine) => void) | undefined;
}

const MAY_HAVE_RUN = ['OUTCOME_UNKNOWN', 'TIMEOUT', 'CANCELLED', 'PROTOCOL', 'TOO_LARGE'];
const SHOWN_ARGS_CHARS = 120;
/** Most calls that a script leaves behind end within this time, and a known outcome is worth it. */
const LAST_WAIT_MS = 1000;

/** The calls of one script. Each goes to the manager with the options of the script's own caller. */
export class ScriptCalls {
  readonly records: CallRecord[] = [];
  readonly #script = crypto.randomUUID();
  readonly #running = new Map<CallRecord, Promise<unknown>>();
  readonly #controller = new AbortController();
  readonly #options: CallOptions;

  constructor(private readonly given: ScriptCallsOptions) {
    const { relay, toolFilter, prepareArgs, onProgress } = given.options;
    let progress = 0;
    this.#options = {
      ...given.options,
      signal: this.#controller.signal,
      fields: undefined,
      whole: true,
      // A round would end the call with its question, and the client's retry would run the script again.
      relay: relay && { ...relay, round: undefined },
      toolFilter: (tool) => isForModel(tool) && (!toolFilter || toolFilter(tool)),
      prepareArgs: prepareArgs ?? ((args, tool) => convertArguments(args, tool.inputSchema)),
      // Each call counts its own, and the script's must only rise.
      onProgress: onProgress && (({ message }) => onProgress({ progress: ++progress, message })),
    };
  }

  readonly call: ScriptHost['call'] = ({ id, name, args, line }) => {
    const cut = args.length > SHOWN_ARGS_CHARS;
    // A slice would keep the whole text in memory.
    const shown = cut ? `${Buffer.from(args.slice(0, SHOWN_ARGS_CHARS))}…` : args;
    const record: CallRecord = { id, name, args: shown, status: 'running' };
    const index = this.records.push(record);
    const answer = this.#make(record, args, index, line).then((made) => ({ id, ...made }));
    this.#running.set(record, answer);
    return answer.finally(() => this.#running.delete(record));
  };

  tellLogged(text: string): void {
    const { caller, session } = this.#options;
    tell('onConsole', this.given.onConsole, { script: this.#script, caller, session, text });
  }

  /** Resolves when no call is left: those that the script did not wait for end, or are cancelled. */
  async end(): Promise<void> {
    if (this.#running.size === 0) return;
    const { signal } = this.given.options;
    const all = Promise.all(this.#running.values());
    const cancel = (): void => this.#controller.abort();
    signal?.addEventListener('abort', cancel);
    if (!signal?.aborted) await settlesWithin(LAST_WAIT_MS, all);
    signal?.removeEventListener('abort', cancel);
    cancel();
    await all;
  }

  async #make(
    record: CallRecord,
    json: string,
    index: number,
    line: number | undefined,
  ): Promise<Omit<Answer, 'id'>> {
    const { name } = record;
    const { caller, session } = this.#options;
    const began = performance.now();
    const args = objectIn(json);
    if (!args) {
      Object.assign(record, { status: 'refused', code: 'INVALID_ARGUMENTS' });
      return thrown(new ToolyardError('INVALID_ARGUMENTS', 'The arguments are no JSON object.'));
    }
    const call = { script: this.#script, index, name, args, line, caller, session };
    const ended = (outcome: Pick<ScriptCall, 'status' | 'result' | 'error'>): void => {
      Object.assign(record, { status: outcome.status, code: outcome.error?.code });
      this.#tell({ ...call, ...outcome, durationMs: performance.now() - began });
    };
    this.#tell({ ...call, status: 'running' });
    let result: ToolResult;
    try {
      result = await untilAborted(
        this.#options.signal,
        this.given.callTool(name, args, this.#options),
      );
    } catch (cause) {
      const code = this.#controller.signal.aborted ? 'CANCELLED' : 'OUTCOME_UNKNOWN';
      const error =
        cause instanceof ToolyardError
          ? cause
          : new ToolyardError(code, messageOf(cause), { cause });
      ended({ status: MAY_HAVE_RUN.includes(error.code) ? 'unknown' : 'refused', error });
      return thrown(error);
    }
    ended({ status: result.isError ? 'tool_error' : 'ok', result });
    return this.#returned(name, result);
  }

  #returned(name: string, result: ToolResult): Omit<Answer, 'id'> {
    try {
      const json = stringifyJson(result);
      if (json.length <= this.given.mostResultChars) return { ok: true, json };
      const message = `${name} ran, but its result of ${json.length} characters does not fit in the script's memory. Ask for less at a time.`;
      return thrown(new ToolyardError('TOO_LARGE', message));
    } catch (error) {
      const message = `${name} ran, but its result is not JSON: ${messageOf(error)}`;
      return thrown(new ToolyardError('PROTOCOL', message));
    }
  }

  #tell(call: ScriptCall): void {
    tell('onCall', this.given.onCall, call);
  }
}

/** A listener that throws or rejects does not fail the script. */
function tell<Event>(name: string, listener: ((event: Event) => void) | undefined, event: Event) {
  const warn = (error: unknown) => process.emitWarning(`${name} failed: ${messageOf(error)}`);
  if (listener) (async () => listener(event))().catch(warn);
}

/** Of the details, a script gets only those that it can act on. */
function thrown({ code, message, details }: ToolyardError): Omit<Answer, 'id'> {
  const { retryAfterMs, suggestions } = details ?? {};
  const json = JSON.stringify({ code, message, details: { retryAfterMs, suggestions } });
  return { ok: false, json };
}
