import {
  type Attachment,
  type ListedTool,
  type Middleware,
  type Next,
  type ToolCall,
  type ToolResult,
  ToolyardError,
} from '@toolyard/core';
import { keepExactNumbers } from '@toolyard/core/json';
import { oneOrMany } from '@toolyard/sdk/sections';
import { z } from 'zod';
import { parseOptions } from '../config/parse-options.js';
import { isTransient, neverSent } from './faults.js';
import { errorServedBy, resultServedBy, type ServedBy, servedByOf } from './served-by.js';

/** For each public tool name, the tool or tools to try in its place, in order. */
export type FallbackMap = Readonly<Record<string, string | readonly string[]>>;

export const fallbackMap = () =>
  z.record(z.string(), oneOrMany(z.string().min(1))).superRefine((map, context) => {
    for (const [name, others] of Object.entries(map)) {
      if (!others.includes(name)) continue;
      context.addIssue({ code: 'custom', path: [name], message: 'name a tool other than itself' });
    }
  });

/**
 * Answers with another tool when one is down, disabled or failed to load, and says so in the
 * result. A call that may have run is passed on only when its tool is read-only.
 */
export function fallbacks(map: FallbackMap): Middleware {
  const declared = new Map(Object.entries(parseOptions(fallbackMap(), map, 'fallbacks')));
  let attachment: Attachment | undefined;

  function leftNoEffect(
    call: ToolCall,
    error: unknown,
    asked: ListedTool | undefined,
  ): error is ToolyardError {
    const servedBy = servedByOf(error);
    const tool = servedBy ? attachment?.knownTools(call).get(servedBy.tool) : asked;
    if (neverSent(error, tool)) return true;
    return isTransient(error) && tool?.annotations?.readOnlyHint === true;
  }

  async function standIn(call: ToolCall, next: Next, names: string[], fault: unknown) {
    if (!leftNoEffect(call, fault, call.tool)) throw fault;
    const failed: string[] = [];
    for (const name of names) {
      const servedBy = { tool: name, reason: fault.code };
      try {
        const result = await next({ name });
        attachment?.metric({ name: 'fallbacks', kind: 'counter', value: 1 }, call.tool.extension);
        const tool = result._meta?.['toolyard/served_by']?.tool ?? name;
        return announce(result, (call.shown ?? call).name, { ...servedBy, tool });
      } catch (error) {
        if (
          !isRefusal(error) &&
          !leftNoEffect(call, error, attachment?.knownTools(call).get(name))
        ) {
          throw errorServedBy(error, { ...servedBy, tool: servedByOf(error)?.tool ?? name });
        }
        failed.push(`${name} (${error.code})`);
      }
    }
    throw new ToolyardError(
      fault.code,
      `${fault.message} No fallback served: ${failed.join(', ')}.`,
      {
        extension: fault.extension,
        cause: fault.cause,
        details: fault.details,
      },
    );
  }

  function run(call: ToolCall, next: Next): Promise<ToolResult> {
    // No other tool has the task.
    const names = call.resumed ? undefined : declared.get(call.name);
    return names?.length ? next().catch((fault) => standIn(call, next, names, fault)) : next();
  }

  return Object.assign(run, {
    attach(given: Attachment) {
      attachment = given;
    },
  });
}

function isRefusal(error: unknown): error is ToolyardError {
  const refusals = ['TOOL_NOT_FOUND', 'FORBIDDEN', 'INVALID_ARGUMENTS', 'QUOTA_EXCEEDED'];
  return error instanceof ToolyardError && refusals.includes(error.code);
}

function announce(result: ToolResult, asked: string, servedBy: ServedBy): ToolResult {
  const text = `[${asked} could not answer (${servedBy.reason}); this result is from its fallback, ${servedBy.tool}.]`;
  return resultServedBy(
    keepExactNumbers(result, { ...result, content: [...result.content, { type: 'text', text }] }),
    servedBy,
  );
}
