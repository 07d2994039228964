import {
  type Attachment,
  type ListedTool,
  type Middleware,
  messageOf,
  type Next,
  type ToolCall,
  type ToolResult,
  ToolyardError,
} from '@toolyard/core';
import { copyExactNumber } from '@toolyard/core/json';
import { lazyImport } from '@toolyard/sdk';
import type { ToolMatch } from './shortlist.js';

/** Options of the substitutes middleware. */
export interface SubstitutesOptions {
  /** Calls a read-only substitute in place of only suggesting it. Default false. */
  call?: boolean;
}

const MAX_SUBSTITUTES = 3;
const LIKENESS_FOR_UNKNOWN_EFFECTS = 0.85;

/** Middleware that finds like tools when one is unavailable. Put it before retries and fallbacks. */
export function substitutes(options: SubstitutesOptions = {}): Middleware {
  // Nearly every host has this middleware, and it has no work until a tool is down.
  const loadFinder = lazyImport(async () =>
    (await import('./find-substitutes.js')).substituteFinder(),
  );
  let attachment: Attachment | undefined;

  async function recover(error: unknown, call: ToolCall, next: Next): Promise<ToolResult> {
    if (!attachment || call.resumed || !isUnavailable(error)) throw error;
    const findSubstitutes = await loadFinder().catch((failure: unknown) => {
      attachment?.warn(`No substitute for ${call.name} was looked for: ${messageOf(failure)}`);
      throw error;
    });
    const { caller, session } = call;
    // A mere suggestion is not worth holding up the error, or starting a lazy extension.
    const tools = await (options.call
      ? attachment.manager.listTools({ caller, session })
      : attachment.currentTools(caller, session));
    const suggested: string[] = [];
    let attempts = 0;
    for await (const match of findSubstitutes(call, attachment, tools)) {
      const { name } = match.tool;
      if (!options.call || !mayStandIn(match, call.tool)) {
        if (suggested.length < MAX_SUBSTITUTES) suggested.push(name);
        if (!options.call && suggested.length === MAX_SUBSTITUTES) break;
        continue;
      }
      if (++attempts > MAX_SUBSTITUTES) break;
      try {
        const result = await next({ name: nameBehind(match.tool, attachment.knownTools(call)) });
        return namingSubstitute(result, name, (call.shown ?? call).name);
      } catch (failure) {
        if (!(failure instanceof ToolyardError) || call.signal.aborted) throw failure;
        attachment.warn(`${name} could not stand in for ${call.name}: ${failure.message}`);
      }
    }
    if (suggested.length === 0) throw error;
    throw new ToolyardError(
      error.code,
      `${error.message.replace(/\.?$/, '.')} Similar tools that take the same arguments: ${suggested.join(', ')}.`,
      {
        extension: error.extension,
        cause: error,
        details: { ...error.details, suggestions: suggested },
      },
    );
  }

  return Object.assign(
    (call: ToolCall, next: Next) => next().catch((error: unknown) => recover(error, call, next)),
    {
      attach(given: Attachment) {
        attachment = given;
      },
    },
  );
}

/** A redirect goes by the name that a tool has before shaping. */
function nameBehind(listed: ListedTool, known: ReadonlyMap<string, ListedTool>): string {
  const tool = known.get(listed._meta?.['toolyard/renamed_from'] ?? listed.name);
  const isSame = tool?.extension === listed.extension && tool.originalName === listed.originalName;
  return isSame ? tool.name : listed.name;
}

function isUnavailable(error: unknown): error is ToolyardError {
  return (
    error instanceof ToolyardError && (error.code === 'UNAVAILABLE' || error.details?.down === true)
  );
}

/** A read must never pass for a write that did not happen. */
function mayStandIn({ tool, score }: ToolMatch, { annotations }: ListedTool): boolean {
  if (tool.annotations?.readOnlyHint !== true) return false;
  if (annotations?.readOnlyHint !== undefined) return annotations.readOnlyHint;
  return annotations?.destructiveHint !== true && score >= LIKENESS_FOR_UNKNOWN_EFFECTS;
}

function namingSubstitute(result: ToolResult, tool: string, original: string): ToolResult {
  const reason = `${original} is unavailable`;
  return copyExactNumber(result, 'structuredContent', {
    ...result,
    content: [...result.content, { type: 'text', text: `Answered by ${tool}, since ${reason}.` }],
    _meta: { ...result._meta, 'toolyard/served_by': { tool, reason } },
  });
}
