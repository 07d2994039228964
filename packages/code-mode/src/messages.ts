import type { Limits } from './limits.js';

/** A script for a thread to run. */
export interface Job {
  code: string;
  /** The names that `Object.keys(tools)` gives. */
  names: readonly string[];
  limits: Limits;
}

/** Why a script did not finish. */
export interface Failure {
  message: string;
  /** Counted from 1, in the code as it was given. */
  line?: number | undefined;
}

/** How a script ended. */
export interface Ending {
  failure?: Failure;
  /** The JSON of `{ result }`, without the data of its images and audio. */
  returned?: string;
  /** The JSON of those, as a list of content parts. */
  media?: string;
  /** The ids of the calls whose answers the script never got. The host may have had them by then. */
  unanswered?: number[];
  /** How many calls were still waiting for their turn. */
  unsent?: number;
}

/** The JSON of a call's result, or else of the `{ code, message, details }` to throw. */
export interface Answer {
  id: number;
  ok: boolean;
  json: string;
}

export type ToThread = ({ type: 'run' } & Job) | ({ type: 'answer' } & Answer);

export type FromThread =
  | { type: 'ready'; wasm: WebAssembly.Module }
  | { type: 'call'; id: number; name: string; args: string; line: number | undefined }
  | { type: 'log'; text: string }
  | { type: 'end'; ending: Ending; isSpent: boolean };

/** All that the code inside the sandbox can do outside it. Scripts themselves cannot reach it. */
export interface Outside {
  call(id: number, name: string, args: string, stack: string): void;
  /** Says how many calls wait for their turn. */
  queued(count: number): void;
  log(text: string): void;
  finish(returned: string, media: string): void;
  fail(message: string, stack: string): void;
}

/** The same as `truncateText`, since each worker would otherwise have to load the SDK. */
export function startOf(text: string, length: number): string {
  return text.slice(0, length).replace(/[\ud800-\udbff]$/, '');
}

export function overTime({ cpuMs }: Limits): string {
  return `The script computed for longer than its CPU time limit of ${cpuMs} ms. Look for an endless loop, or do less in one script.`;
}

export function overMemory({ memoryBytes }: Limits): string {
  return `The script ran out of memory: its limit is ${+(memoryBytes / 2 ** 20).toFixed(1)} MiB. Keep less data at a time.`;
}
