import type { JsonObject, ToolResult } from '@toolyard/core';
import { type ScriptCallRow, unfinished } from '../scripts/call-rows.js';

/** Something that the user said. */
export interface UserStep {
  type: 'user';
  text: string;
}

/** What the model said. `cut` is a reply that failed or was stopped, and `limited` one that ran out of room. */
export interface ReplyStep {
  type: 'reply';
  text: string;
  state: 'writing' | 'done' | 'refused' | 'filtered' | 'limited' | 'cut';
}

/** What an app had the model told, ahead of the user's message. */
export interface ContextStep {
  type: 'context';
  tool: string;
  text: string;
}

/** A call of a tool that has an app, as the app is told of it. */
export interface AppCall {
  tool: string;
  args: JsonObject;
  result: ToolResult;
}

/** A call that the model made. `text` is what the model is told about it. */
export interface CallStep {
  type: 'call';
  tool: string;
  args: string;
  state: 'waiting' | 'running' | 'ok' | 'failed' | 'cancelled' | 'skipped' | 'unknown';
  text?: string;
  durationMs?: number;
  app?: AppCall;
  /** The latest calls of its script, in code mode. */
  calls?: ScriptCallRow[];
}

/** Why a turn did not reach its end. */
export interface FailureStep {
  type: 'failure';
  failure: { code?: string; message: string };
}

/** One item of the conversation, as the page shows it. */
export type ChatStep = UserStep | ContextStep | ReplyStep | CallStep | FailureStep;

/** A change of the conversation: these steps replace all from the place `from` on. */
export interface ChatChange {
  from: number;
  steps: ChatStep[];
  busy: boolean;
  usesCode: boolean;
}

/** A step as it stands for a page that will hear no more of it. */
export function interrupted(step: ChatStep): ChatStep {
  if (step.type === 'reply' && step.state === 'writing') return { ...step, state: 'cut' };
  if (step.type === 'call' && step.text === undefined) {
    return { ...step, state: 'unknown', calls: step.calls?.map(unfinished) };
  }
  return step;
}
