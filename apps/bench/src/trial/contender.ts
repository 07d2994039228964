import type { Fleet } from './job.js';

/** How to start one stdio server. */
export interface ServerSpec {
  name: string;
  command: string;
  args: string[];
}

/** Calls one tool, and resolves with the result in the library's own form. */
export type Call = (args: Record<string, unknown>) => Promise<unknown>;

/** A library that has been given its servers. */
export interface Contender {
  /** Every server's tools, as an array of objects with a `name` or as a map by name. */
  list(): Promise<readonly { name: string }[] | Record<string, unknown>>;
  /** Finds a tool by its server's name for it. This is never timed. */
  tool(server: string, name: string): Promise<Call>;
  /** The same for the calls with which those of `tool` take turns, if the measure has them. */
  baseline?(server: string, name: string): Promise<Call>;
  /** Has one more caller list and call, with an instance of its own. */
  admit?(): Promise<void>;
  /** How many of those instances are running. */
  running?(): number;
  /** How often its server was started, by its own log. It is asked after `close`. */
  starts?(): Promise<number>;
  /** The ids of its processes that do not descend from this one. */
  detached?: readonly number[];
  close(): Promise<unknown>;
}

/** What the module of each contender exports as `open`. It runs in an empty scratch folder. */
export type Open = (setup: {
  servers: ServerSpec[];
  /** Where the one server is, if it is on HTTP. Of `servers` only the name then counts. */
  url?: string;
  variant?: string;
  fleet: Fleet;
}) => Promise<Contender>;
