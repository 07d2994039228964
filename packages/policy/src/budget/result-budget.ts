import type { Attachment, Content, Middleware, Next, ToolCall, ToolResult } from '@toolyard/core';
import { copyExactNumber } from '@toolyard/core/json';
import { z } from 'zod';
import { closedObject, milliseconds, parseOptions } from '../config/parse-options.js';
import { ROLLOUT } from '../recovery/served-by.js';
import { KeptResults } from './kept-results.js';
import { READ_RESULT, readResultTool } from './read-result-tool.js';
import { type Part, partsOf, STRUCTURED, sizeOf, sliceWhole } from './result-parts.js';

/** How large a result may be, and how the rest is kept. Sizes are in characters. */
export interface ResultBudgetOptions {
  /** For all parts together: text, base64 data and `structuredContent`. Default 100,000; at least 1,000. */
  maxChars?: number;
  /** How long the rest can be read. Default 900,000. */
  keepMs?: number;
  /** For all kept results together; the oldest make way. Default 128,000,000. */
  maxKeptChars?: number;
}

export const resultBudgetOptions = () =>
  closedObject({
    maxChars: z.int().min(1000).default(100_000),
    keepMs: milliseconds.default(900_000),
    maxKeptChars: z.int().min(0).default(128_000_000),
  });

/** The part of the budget that is set aside for the notice. */
const NOTICE_CHARS = 450;

/** Cuts a result that is over budget to a preview, and offers `read_result` for the rest. */
export function resultBudget(options: ResultBudgetOptions = {}): Middleware {
  return resultBudgetOver(new KeptResults(), options);
}

/** A budget that shares its kept results, so that handles outlast a change of its limits. */
export function resultBudgetOver(kept: KeptResults, options: ResultBudgetOptions): Middleware {
  const { maxChars, ...limits } = parseOptions(resultBudgetOptions(), options, 'resultBudget');
  const room = maxChars - NOTICE_CHARS;

  function fit(call: ToolCall, result: ToolResult): ToolResult {
    const parts = partsOf(result);
    const totalChars = parts.reduce((sum, part) => sum + sizeOf(part), 0);
    if (totalChars <= maxChars) return result;

    // Programs need `structuredContent` whole, so it goes first or not at all.
    const last = parts.at(-1);
    const structuredChars = last?.kind === STRUCTURED ? sizeOf(last) : Infinity;
    const keepsStructured = structuredChars <= room;
    const { content, ...place } = preview(
      result,
      parts,
      room - (keepsStructured ? structuredChars : 0),
    );
    const handle = kept.keep(call, parts, totalChars, limits);
    const next = handle === undefined ? undefined : { handle, ...place };
    const servedBy = result._meta?.['toolyard/served_by'];
    const notice = [
      `This result has ${totalChars} characters in ${parts.length} part(s), and was cut to ${maxChars}.`,
      next
        ? `For the rest, call ${READ_RESULT} with ${JSON.stringify(next)}.`
        : 'The rest is too large to keep: ask for less.',
      servedBy && servedBy.reason !== ROLLOUT && `It is from the fallback ${servedBy.tool}.`,
    ];
    const { structuredContent, ...rest } = result;
    return copyExactNumber(result, STRUCTURED, {
      ...rest,
      ...(keepsStructured && { structuredContent }),
      content: [...content, { type: 'text', text: `[${notice.filter(Boolean).join(' ')}]` }],
      _meta: { ...result._meta, 'toolyard/truncated': { totalChars, next } },
    });
  }

  // What a tool or a script reads goes to a program, which needs all of it.
  const run = (call: ToolCall, next: Next) =>
    call.nested || call.whole ? next() : next().then((result) => fit(call, result));
  return Object.assign(run, {
    tools: [readResultTool(kept, room)],
    attach: (attachment: Attachment) => attachment.defer(kept.hold()),
  });
}

/** The parts that fit, the beginning of the first that does not, and where that one was cut. */
function preview(result: ToolResult, parts: Part[], roomChars: number) {
  const content: Content[] = [];
  let room = roomChars;
  for (const [index, part] of parts.entries()) {
    const item = result.content[index];
    if (item && sizeOf(part) <= room) {
      content.push(item);
      room -= sizeOf(part);
      continue;
    }
    const readable = part.kind !== 'image' && part.kind !== 'audio';
    const text = readable ? sliceWhole(part.text, 0, room) : '';
    if (text) content.push({ type: 'text', text });
    return { content, part: index, offset: text.length };
  }
  return { content, part: 0, offset: 0 };
}
