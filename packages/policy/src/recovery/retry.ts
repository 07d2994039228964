import type {
  Attachment,
  ListedTool,
  Middleware,
  Next,
  ToolCall,
  ToolResult,
} from '@toolyard/core';
import { askedWaitMs, backOffMs, sleep } from '@toolyard/core/timing';
import { z } from 'zod';
import { closedObject, milliseconds, parseOptions } from '../config/parse-options.js';
import { isDeclaredRetryable, isThrottled, isTransient, neverSent } from './faults.js';
import { ROLLOUT, type ServedBy, servedByOf } from './served-by.js';

/** How often and how soon a call is made again. */
export interface RetryOptions {
  /** Attempts after the first. Default 3. */
  retries?: number;
  /** The wait before the first retry; it doubles with each. Default 1,000. */
  delayMs?: number;
  /** The longest wait, before jitter, unless the server asks for a longer one. Default 30,000. */
  maxDelayMs?: number;
  /** The fraction by which each wait varies either way, from 0 to 1. Default 0.25. */
  jitter?: number;
}

export const retryOptions = () =>
  closedObject({
    retries: z.int().min(0).max(100).default(3),
    delayMs: milliseconds.default(1000),
    maxDelayMs: milliseconds.default(30_000),
    jitter: z.number().min(0).max(1).default(0.25),
  });

/** A call with no deadline waits this long when it is asked to, or `maxDelayMs` if that is longer. */
const PATIENCE_MS = 60_000;

type Outcome = { result: ToolResult } | { error: unknown };

/**
 * Makes a call again after a transient fault, where that cannot repeat a side effect: it was never
 * sent, the tool is read-only or idempotent, or the tool declares the error retryable.
 */
export function retry(options: RetryOptions = {}): Middleware {
  const { retries, delayMs, maxDelayMs, jitter } = parseOptions(retryOptions(), options, 'retry');
  let attachment: Attachment | undefined;

  function toolThatRan(call: ToolCall, servedBy: ServedBy | undefined): ListedTool | undefined {
    return servedBy ? attachment?.knownTools(call).get(servedBy.tool) : call.tool;
  }

  function mayRetry(call: ToolCall, outcome: Outcome): boolean {
    if ('result' in outcome) {
      const { result } = outcome;
      if (!result.isError) return false;
      return isDeclaredRetryable(result, toolThatRan(call, result._meta?.['toolyard/served_by']));
    }
    const { error } = outcome;
    const servedBy = servedByOf(error);
    const tool = toolThatRan(call, servedBy);
    if (isThrottled(error, tool)) return true;
    if (!isTransient(error) || error.details?.circuitOpen === true) return false;
    if (neverSent(error, tool)) return !isDisabled(call.tool);
    if (tool?.annotations?.readOnlyHint === true) return true;
    // The next attempt may reach the first tool, which knows nothing of what a fallback wrote.
    if (servedBy && servedBy.reason !== ROLLOUT) return false;
    return [tool, call.tool].every((each) => each?.annotations?.idempotentHint === true);
  }

  function isDisabled({ extension }: ListedTool): boolean {
    const statuses = attachment?.manager.status() ?? [];
    return statuses.some(({ name, state }) => name === extension && state === 'stopped');
  }

  async function persist(call: ToolCall, next: Next, first: Outcome): Promise<ToolResult> {
    let outcome = first;
    for (let made = 0; made < retries && mayRetry(call, outcome); made++) {
      const askedMs = ('error' in outcome && askedWaitMs(outcome.error)) || 0;
      if (call.deadline === Infinity && askedMs > Math.max(maxDelayMs, PATIENCE_MS)) break;
      const stepMs = backOffMs(made, delayMs, maxDelayMs);
      const strayMs = stepMs * jitter * (2 * Math.random() - 1);
      // Calls that were told the same time come back apart, and none of them early.
      const waitMs = Math.max(stepMs + strayMs, askedMs && askedMs + Math.abs(strayMs));
      // The fault tells the caller more than a timeout in the middle of a wait would.
      if (Date.now() + waitMs >= call.deadline) break;
      await sleep(waitMs, call.signal);
      attachment?.metric({ name: 'retries', kind: 'counter', value: 1 }, call.tool.extension);
      outcome = await next().then(
        (result) => ({ result }),
        (error) => ({ error }),
      );
    }
    if ('error' in outcome) throw outcome.error;
    return outcome.result;
  }

  const run = (call: ToolCall, next: Next) =>
    next().then(
      (result) => (mayRetry(call, { result }) ? persist(call, next, { result }) : result),
      (error) =>
        mayRetry(call, { error }) ? persist(call, next, { error }) : Promise.reject(error),
    );
  return Object.assign(run, {
    attach(given: Attachment) {
      attachment = given;
    },
  });
}
