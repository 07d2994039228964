import { type Next, type ToolCall, type ToolResult, ToolyardError } from '@toolyard/core';
import { isCallersError, isCallersOwn, neverSent } from '../recovery/faults.js';
import { errorServedBy, ROLLOUT, resultServedBy } from '../recovery/served-by.js';
import type { Rollout } from './rollout.js';
import type { Side } from './rollout-spec.js';
import type { Twins } from './twins.js';

/** Refusals by a guard, a quota or the table: the candidate has had no part in them. */
const PASSED_OVER = ['TOOL_NOT_FOUND', 'FORBIDDEN', 'QUOTA_EXCEEDED'];

/** Sends a call of the stable side to the side that its caller belongs to, and counts the outcome. */
export async function routeCall(
  rollout: Rollout,
  twins: Twins,
  call: ToolCall,
  next: Next,
): Promise<ToolResult> {
  if (rollout.loading) await rollout.loading;
  const { state, spec } = rollout;
  const subject = call.caller?.id ?? call.session ?? call.id;
  const chosen = state === 'running' && position(`${spec.name}\n${subject}`) < spec.share;
  if (chosen || state === 'promoted') {
    const { name, tool } = twins.candidateFor(spec, call);
    const servedBy = { tool: name, reason: ROLLOUT };
    try {
      return resultServedBy(
        await measure(rollout, 'candidate', call, () => next({ name })),
        servedBy,
      );
    } catch (error) {
      if (!isPassedOver(error) && !neverSent(error, tool)) throw errorServedBy(error, servedBy);
    }
  }
  return measure(rollout, 'stable', call, () => next());
}

async function measure(
  rollout: Rollout,
  side: Side,
  { owner }: ToolCall,
  run: () => Promise<ToolResult>,
) {
  const startedAt = performance.now();
  const record = (error?: string) => rollout.record(side, performance.now() - startedAt, error);
  try {
    const result = await run();
    if (!result.isError) record();
    else if (!isCallersError(result)) {
      record(String(result._meta?.['toolyard/error']?.name ?? 'tool_error'));
    }
    return result;
  } catch (error) {
    const kind = error instanceof ToolyardError ? error.code : 'other';
    // One caller's bad key must not roll a version back for all.
    const isOwn = isCallersOwn(error) || (owner && kind === 'AUTH_REQUIRED');
    if (kind !== 'CANCELLED' && !isOwn && !isPassedOver(error)) record(kind);
    throw error;
  }
}

function isPassedOver(error: unknown): boolean {
  return error instanceof ToolyardError && PASSED_OVER.includes(error.code);
}

/**
 * Where a caller falls from 0 up to 1: FNV-1a, then mixed so that similar ids fall far apart.
 * Replicas of different releases must agree on it, so it can never change.
 */
function position(text: string): number {
  let hash = 0x811c9dc5;
  for (let i = 0; i < text.length; i++) hash = Math.imul(hash ^ text.charCodeAt(i), 0x01000193);
  hash = Math.imul(hash ^ (hash >>> 16), 0x85ebca6b);
  hash = Math.imul(hash ^ (hash >>> 13), 0xc2b2ae35);
  return ((hash ^ (hash >>> 16)) >>> 0) / 2 ** 32;
}
