import {
  type Content,
  type ErrorCode,
  messageOf,
  type ToolResult,
  ToolyardError,
} from '@toolyard/core';
import { structuredText } from '@toolyard/sdk';
import { otherPart } from './results/other-part.js';
import type { Image } from './results/read-image.js';
import type { Room } from './results/room.js';
import { HALVES_REPLACED, wellFormed, wellFormedJson } from './well-formed.js';

export type { Image };

/** How a call ended, as a model is to be told. Each part keeps the provider's rules. */
export interface Outcome {
  text: string;
  isError: boolean;
  /** For formats that can carry them. `text` has a line for each either way. */
  images: Image[];
}

/** Where an outcome is going. */
export interface Destination {
  room: Room;
  /** Told of each change, with a JSON pointer into the result. */
  report(path: string, message: string): void;
}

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

export function outcomeOfResult(result: ToolResult, to: Destination): Outcome {
  const isError = Boolean(result.isError);
  const structured = structuredText(result);
  const images: Image[] = [];
  const lines = result.content.map((part, index) => {
    if (part.type === 'text') return structured?.replaces ? '' : textOf(part);
    const report = (message: string) => to.report(`/content/${index}`, message);
    const { line, image } = otherPart(part, isError, to.room, report);
    if (image) images.push(image);
    return line;
  });
  if (structured) {
    if (structured.shortened)
      to.report('/structuredContent', "left out: a copy of a content part's data");
    const json = wellFormedJson(structured.json);
    if (json !== structured.json) to.report('/structuredContent', HALVES_REPLACED);
    lines.push(json);
  }
  // A text that is blank is refused as an empty one is.
  const said = lines.filter((line) => /[^\s\p{Cc}]/u.test(line)).join('\n');
  const text = isError
    ? `Error: ${said || 'The tool gave no reason.'}`
    : said || 'Done, with no output.';
  return { text: sendable(text, to), isError, images };
}

export function outcomeOfError(error: unknown, to: Destination): Outcome {
  const text =
    error instanceof ToolyardError
      ? `Error (${error.code}): ${error.message}\n${ADVICE[error.code] ?? ''}`.trimEnd()
      : `Error: ${messageOf(error)}`;
  return { text: sendable(text, to), isError: true, images: [] };
}

function sendable(text: string, { room, report }: Destination): string {
  const whole = wellFormed(text);
  if (whole !== text) report('/content', HALVES_REPLACED);
  const fitted = room.fit(whole);
  if (fitted !== whole) report('/content', `the text of ${text.length} characters was cut short`);
  return fitted;
}

function textOf(part: Content): string {
  return String(part.text ?? '');
}
