import { isJsonObject, type JsonObject, parseSection } from '@toolyard/core';
import { keepExactNumbers } from '@toolyard/core/json';
import * as z from 'zod';
import type { OpenApps } from '../apps/open-apps.js';
import type { Conversations } from '../chat/conversations.js';
import type { RolloutDemo } from '../demos/rollout-demo.js';
import type { Exporter } from '../export/exporter.js';
import type { LoginRelays } from '../http/login-relays.js';
import type { Visitor } from '../http/visitor.js';
import type { PythonSample } from '../samples/python-sample.js';
import type { RefusedSamples } from '../samples/refused-samples.js';
import type { Masker } from '../secrets/masker.js';
import type { Activity } from '../state/activity.js';
import type { BackgroundTasks } from '../state/background-tasks.js';
import type { Capabilities } from '../state/capabilities.js';
import type { ChatEndpoint } from '../state/chat-endpoint.js';
import type { Entries } from '../state/entries.js';
import type { Questions } from '../state/questions.js';
import type { RolloutHistory } from '../state/rollout-history.js';
import type { Yard } from '../wiring/assemble.js';

/** An object that is passed on as it came: `z.record` would drop a member named `__proto__`. */
export const json = z.custom<JsonObject>(isJsonObject, 'Invalid input: expected an object');

/** All that the methods work on. */
export interface Context {
  /** The user's config file, if there is one. */
  file: string | undefined;
  yard: Yard;
  /** Where demos run. Without a config file it is `yard`. */
  demoYard: Yard;
  entries: Entries;
  exporter: Exporter;
  masker: Masker;
  activity: Activity;
  questions: Questions;
  apps: OpenApps;
  tasks: BackgroundTasks;
  capabilities: Capabilities;
  /** Absent with a config file. */
  pythonSample: PythonSample | undefined;
  /** Absent with a config file. */
  refusedSamples: RefusedSamples | undefined;
  chat: ChatEndpoint;
  conversations: Conversations;
  relays: LoginRelays;
  rollouts: RolloutHistory;
  rolloutDemo: RolloutDemo;
}

/** One request of one page. */
export interface Request<Event = never> extends Visitor {
  /** Aborts when the page cancels, or leaves for good. */
  signal: AbortSignal;
  /** Tells the page something ahead of the result. */
  emit(event: Event): void;
}

/** Something that the page can ask for. The page takes its types from here. */
export interface Method<Params, Result, Event = unknown> {
  run(params: unknown, request: Request<Event>): Promise<Result>;
  /** True when the result is not masked again, because its names must arrive whole. */
  masksItself?: boolean;
  /** Never set: it carries the type of the parameters. */
  accepts?: (params: Params) => void;
}

/** Makes a method whose parameters are parsed before `run` sees them. */
export function method<Schema extends z.ZodType, Result, Event = never>(
  schema: Schema,
  run: (params: z.output<Schema>, request: Request<Event>) => Result | Promise<Result>,
  options: { masksItself?: boolean } = {},
): Method<z.input<Schema>, Result, Event> {
  const parse = (params: unknown) =>
    keepExactNumbers(params, parseSection('params', schema, params)) as z.output<Schema>;
  return { ...options, run: async (params, request) => run(parse(params), request) };
}
