import type { Content, OwnTool, ToolResult } from '@toolyard/core';
import { parseJson } from '@toolyard/core/json';
import { z } from 'zod';
import type { KeptResults } from './kept-results.js';
import { type Part, sliceWhole } from './result-parts.js';

export const READ_RESULT = 'read_result';

/** Where reading goes on: the arguments of the next `read_result` call. */
interface Cursor {
  handle: string;
  part: number;
  offset: number;
}

const cursor = z.lazy(() =>
  z.object({
    handle: z.string(),
    part: z.int().min(0).default(0),
    offset: z.int().min(0).default(0),
  }),
);

const media = z.lazy(() => z.looseObject({ type: z.enum(['image', 'audio']) }));

/** The tool with which a caller reads what the budget cut from its result. */
export function readResultTool(kept: KeptResults, pageChars: number): OwnTool {
  return {
    definition: {
      name: READ_RESULT,
      description:
        'Reads more of a tool result that was cut for its size. Pass the arguments that the notice at the end of that result gives.',
      inputSchema: {
        type: 'object',
        properties: {
          handle: { type: 'string', description: 'Names the result.' },
          part: { type: 'integer', minimum: 0, description: 'Which of its parts. Default 0.' },
          offset: { type: 'integer', minimum: 0, description: 'The first character. Default 0.' },
        },
        required: ['handle'],
      },
      annotations: { readOnlyHint: true, openWorldHint: false },
    },
    async call(args, call) {
      const at = cursor.safeParse(args).data;
      if (!at) return failure('Pass handle as text, and part and offset as whole numbers from 0.');
      const parts = kept.find(call, at.handle);
      if (!parts)
        return failure('No result is kept for you under this handle. It may have expired.');
      const part = parts[at.part];
      if (!part) return failure(`This result has the parts 0 to ${parts.length - 1}.`);
      if (at.offset > part.text.length) {
        return failure(`Part ${at.part} has only ${part.text.length} characters.`);
      }
      return page(parts, part, at, pageChars);
    },
  };
}

function page(parts: Part[], part: Part, at: Cursor, pageChars: number): ToolResult {
  const text = sliceWhole(part.text, at.offset, pageChars);
  const end = at.offset + text.length;
  let next: Cursor | undefined;
  if (end < part.text.length) next = { ...at, offset: end };
  else if (at.part + 1 < parts.length) next = { ...at, part: at.part + 1, offset: 0 };
  const form = part.kind === 'text' ? 'text' : `${part.kind.slice(0, 32)} as JSON`;
  const place = `Part ${at.part} (${form}), characters ${at.offset} to ${end} of ${part.text.length}.`;
  const onward = next
    ? `For more, call ${READ_RESULT} with ${JSON.stringify(next)}.`
    : 'That is all.';
  return {
    content: [asContent(part, text), { type: 'text', text: `[${place} ${onward}]` }],
    _meta: { 'toolyard/truncated': { next } },
  };
}

/** A picture or sound that fits on one page is of use to a model only as what it is. */
function asContent(part: Part, text: string): Content {
  const whole = part.kind !== 'text' && text.length === part.text.length;
  return (whole && media.safeParse(parseJson(text)).data) || { type: 'text', text };
}

function failure(text: string): ToolResult {
  return { content: [{ type: 'text', text }], isError: true };
}
