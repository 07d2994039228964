import {
  type Content,
  type ErrorCode,
  isJsonObject,
  messageOf,
  type ToolResult,
  ToolyardError,
} from '@toolyard/core';
import { exactNumber, stringifyJson } from '@toolyard/core/json';

/** An image in base64. */
export interface Image {
  data: string;
  mimeType: 'image/png' | 'image/jpeg' | 'image/gif' | 'image/webp';
}

/** How a call ended, as a model is to be told. */
export interface Outcome {
  text: string;
  isError: boolean;
  /** For formats that can carry them. `text` has a line for each either way. */
  images: Image[];
}

const IMAGE_TYPES = ['image/png', 'image/jpeg', 'image/gif', 'image/webp'] as const;
const ASK_THE_USER = 'Trying again will not help: tell the user, or use another tool.';
const MAY_HAVE_RUN = 'The call may have taken effect: check before repeating it.';
const ADVICE: Partial<Record<ErrorCode, string>> = {
  INVALID_ARGUMENTS: 'Correct the arguments and call again.',
  TOOL_NOT_FOUND: 'Use the exact name of a tool that you were given.',
  UNAVAILABLE: 'Nothing was sent. Try again later, or use another tool.',
  OUTCOME_UNKNOWN: MAY_HAVE_RUN,
  TIMEOUT: MAY_HAVE_RUN,
  PROTOCOL: MAY_HAVE_RUN,
  TOO_LARGE: 'Ask for less at a time.',
  QUOTA_EXCEEDED: 'Do not repeat the call now.',
  FORBIDDEN: ASK_THE_USER,
  BLOCKED: ASK_THE_USER,
  AUTH_REQUIRED: ASK_THE_USER,
  CONFIG_INVALID: ASK_THE_USER,
  START_FAILED: ASK_THE_USER,
};

export function outcomeOfResult(result: ToolResult): Outcome {
  const { content, structuredContent, isError = false } = result;
  const lines = content.map(textOf).filter(Boolean);
  const data = exactNumber(result, 'structuredContent') ?? stringifyJson(structuredContent);
  const bare = (text: string) => text.replace(/\s/g, '');
  if (
    data !== undefined &&
    !repeatsText(structuredContent, lines) &&
    !bare(lines.join('')).includes(bare(data))
  ) {
    lines.push(data);
  }
  const text = lines.join('\n') || (isError ? 'The tool gave no reason.' : 'Done, with no output.');
  const images = content.flatMap(({ type, data, mimeType }) => {
    const known = IMAGE_TYPES.find((candidate) => candidate === mimeType);
    return type === 'image' && data && known ? [{ data, mimeType: known }] : [];
  });
  return { text: isError ? `Error: ${text}` : text, isError, images };
}

export function outcomeOfError(error: unknown): Outcome {
  const text =
    error instanceof ToolyardError
      ? `Error (${error.code}): ${error.message}\n${ADVICE[error.code] ?? ''}`.trimEnd()
      : `Error: ${messageOf(error)}`;
  return { text, isError: true, images: [] };
}

/** Many servers wrap their text in an object of one member, such as `{ result }`. */
function repeatsText(structured: unknown, lines: readonly string[]): boolean {
  const holder = isJsonObject(structured) ? structured : { structured };
  const [key, ...others] = Object.keys(holder);
  if (key === undefined || others.length > 0) return false;
  return lines.includes(exactNumber(holder, key) ?? String(holder[key]));
}

function textOf(part: Content): string {
  if (part.type === 'text') return part.text ?? '';
  const subject = isJsonObject(part.resource) ? part.resource : part;
  if (typeof subject.text === 'string') return `[${subject.uri ?? part.type}]\n${subject.text}`;
  return `[${[part.type, subject.name, subject.uri, subject.mimeType].filter(Boolean).join(' ')}]`;
}
