import type { HttpKind } from '../servers/http-fixture.js';

/** The programs that fetch a server from its registry and run it. */
export type Runner = 'npx' | 'uvx';

/** The servers of a trial. */
export interface Fleet {
  servers: number;
  /** Of each server. */
  tools: number;
  /** How long each server sleeps before it reads its input. Default 0. */
  startMs?: number;
  /** The length of the text that each server's `blob` tool gives. Default 0. */
  blobBytes?: number;
  /** How many callers have an instance of their own, for a contender that has those. */
  callers?: number;
  /** How many clients use the servers at once, for a contender that has several. */
  clients?: number;
  /** Stands for one real server that this program runs. The trials then share a home, with its caches. */
  runner?: Runner;
  /** Keeps the runner from asking its registry. */
  offline?: boolean;
  /** The kinds of HTTP server that the contender can use. Default: all. */
  httpKinds?: readonly HttpKind[];
}

/** What one process is asked to measure. */
export interface Job {
  /** The file URL of the contender. */
  module: string;
  variant?: string;
  work:
    | 'firstList'
    | 'lists'
    | 'latency'
    | 'calls'
    | 'http'
    | 'turns'
    | 'largeResult'
    | 'callers'
    | 'commands'
    | 'clients'
    | 'published';
  fleet: Fleet;
  /** Makes only a few calls, with none to warm up. */
  quick?: boolean;
}

/** What a trial measured, each in the unit that its name says. */
export type Figures = Partial<
  Record<PlainFigure | `${HttpKind} ${'callUs' | 'inFlightUs'}`, number>
>;

/** A figure that a trial has at most one of. */
export type PlainFigure =
  | 'importMs'
  | 'firstListMs'
  | 'firstListCpuMs'
  | 'rssMiB'
  | 'heapKeptMiB'
  | 'spawnsPerServer'
  | 'repeatListUs'
  | 'repeatListMessages'
  | 'callUs'
  | 'callsPerSecond'
  | 'turnRatio'
  | 'largeResultMs'
  | 'callerHeapKB'
  | 'callerRssKB'
  | 'callerSockets'
  | 'evictedHeapKB'
  | 'startCpuMs'
  | 'startGrowth'
  | 'commandMs'
  | 'treePssMiB'
  | 'treeRssMiB'
  | 'serversPssMiB'
  | 'processes';

/** The file in its scratch folder where a trial leaves its `{ figures }` or `{ error }`. */
export const OUTCOME_FILE = 'outcome.json';
