import type {
  ContainerConfig,
  ExtensionState,
  ExtensionStatus,
  JsonObject,
  LogLevel,
  SandboxConfig,
  TaskStatus,
} from '@toolyard/core';
import type { LockStatus } from '@toolyard/lock';
import type { PluginsStatus } from '@toolyard/plugins';
import type { RolloutStatus } from '@toolyard/policy';
import type { Party } from './actor.js';
import type { ChatChange } from './chat/steps.js';

/** How long the requests of a page that has gone wait for it to come back. */
export const RELOAD_SECONDS = 20;

/** The largest message that the server takes from a page. */
export const MAX_MESSAGE_BYTES = 16 * 1024 * 1024;

/** Where a provider sends the browser after a login. It is the path that `toolyard login` uses too. */
export const CALLBACK_PATH = '/callback';

/** What a tab keeps in its `sessionStorage` while it is at a provider, and when it has come back. */
export const LOGIN_ITEMS = { begun: 'toolyard-login-1', answer: 'toolyard-login-answer-1' };

/** Something that the machine may lack, and what to do if it does. */
export interface Capability {
  available: boolean;
  detail: string;
}

/** What holds an extension's processes. Paths and hosts are as the config has them. */
export interface Protection {
  /** One for each of its commands that fetches packages, if a lock is in use. */
  locks: Omit<LockStatus, 'revision'>[];
  sandbox?: SandboxConfig;
  container?: ContainerConfig;
}

/** One row of the extensions view. */
export interface ExtensionRow extends ExtensionStatus {
  protection: Protection;
  /** Why a sample was switched off on this machine. */
  whyOff?: string;
  /** False for what a plugin or a demo added. */
  editable: boolean;
  /** True for an entry of the config file that could not be read. */
  unread: boolean;
  /** The names in its `${caller:NAME}` references. */
  credentials: string[];
  /** True if its server may take a login. */
  hasLogin: boolean;
  /** When it last became ready, in epoch milliseconds. */
  readyAt?: number;
  /** Why it last went down by itself, which stays when it has recovered. */
  lastCrash?: Failure & { time: number };
}

/** A call that waits for the user. */
export type Question = { id: string; extension: string } & (
  | { kind: 'approval'; tool: string; description?: string; args: JsonObject }
  | { kind: 'elicitation'; message: string; schema?: JsonObject; url?: string }
);

/** A task that a caller has started. Its result is asked for apart from this. */
export interface TaskRow {
  id: string;
  tool: string;
  /** The start of its arguments, as JSON. */
  input: string;
  createdAt: number;
  status: TaskStatus;
  message?: string;
  failure?: Failure;
}

/** A rollout's two sides at one moment, stable first. */
export interface RolloutPoint {
  time: number;
  successRate: (number | null)[];
  medianMs: (number | null)[];
}

/** Why a side of a rollout answers no call. One that is `down` has crashed, or could not start. */
export type Outage = 'missing' | 'disabled' | 'down';

/** One rollout as the page shows it. */
export interface RolloutRow extends RolloutStatus {
  history: RolloutPoint[];
  outages: { stable?: Outage; candidate?: Outage };
}

/** What every page is kept told. Each member is sent when it changes. */
export interface LiveState {
  setup: {
    file?: string;
    /** The types of extension that can be added. */
    types: string[];
    problems: { severity: 'error' | 'warning'; message: string }[];
  };
  extensions: ExtensionRow[];
  toolsVersion: number;
  capabilities: { uv?: Capability; docker?: Capability };
  questions: Question[];
  tasks: TaskRow[];
  rollouts: RolloutRow[];
  rolloutTraffic: boolean;
  plugins: PluginsStatus;
  chat: { baseUrl: string; model: string; hasKey: boolean; timeout: number } | null;
}

/** What happened, without its place in the timeline. */
export type Happening = {
  time: number;
  extension?: string;
  /** The caller of a call, or the owner of an instance. */
  party?: Party;
} & (
  | {
      kind: 'call';
      tool: string;
      durationMs: number;
      outcome: string;
      input: string;
      output: string;
    }
  | { kind: 'log'; level: LogLevel; message: string }
  | { kind: 'warning'; message: string }
  | { kind: 'status'; state: ExtensionState; message: string }
);

/** One line of the timeline. Ids grow. */
export type ActivityItem = Happening & { id: number };

/** A failure as the page gets it. */
export interface Failure {
  code?: string;
  message: string;
}

/** What a request is told: any number of events, then one of the others. */
export type Reply =
  | { type: 'event'; event: unknown }
  | { type: 'result'; result: unknown }
  | { type: 'error'; error: Failure };

/** What the server sends over the socket. */
export type ServerMessage =
  | { type: 'state'; state: Partial<LiveState> }
  | { type: 'activity'; items: ActivityItem[] }
  | { type: 'chat'; change: ChatChange }
  | (Reply & { id: number });
