import { isJsonObject, type JsonObject } from '@toolyard/core';
import { decodeMessage } from '@toolyard/sdk/jsonrpc';
import type { PipeMessage } from '../pipe.js';

const ENVELOPE = ['jsonrpc', 'id', 'method', 'params', 'result', 'error'];
const SERVER_METHOD = /^(notifications|elicitation|sampling|roots)\//;

/** Where the contents of a line go. */
export interface LineListener {
  onMessage(message: PipeMessage): void;
  onNoise(text: string): void;
  /** Gets the noise that was in the line, and none that is a report about it. */
  onText?(text: string): void;
  /** Takes an array whole. Without it, each message of one is handed on by itself. */
  onBatch?: ((items: unknown[]) => void) | undefined;
  refuse(request: JsonObject, problem: string): void;
}

/**
 * Finds the JSON-RPC messages of one line, also in a batch or behind a banner with no newline. A request
 * whose numbers cannot all be kept is refused. An answer's work is done, so that is only reported.
 */
export function readMessages(
  line: string,
  { onMessage, onNoise, onText, onBatch, refuse }: LineListener,
): void {
  let inexact: string | undefined;
  const decode = (text: string) =>
    decodeMessage(text, (problem) => {
      inexact = problem;
    });
  const deliver = (message: PipeMessage) => {
    const isRequest = message.method != null && message.id != null;
    if (inexact && isRequest && isJsonObject(message)) return refuse(message, inexact);
    if (inexact) onNoise(inexact);
    onMessage(message);
  };
  // A parse that fails costs far more than this look, and noise may come by the million.
  const whole = line.includes('{') || (onBatch && line.includes('[')) ? decode(line) : undefined;
  if (isMessage(whole)) {
    deliver(whole);
    return;
  }
  if (Array.isArray(whole) && whole.length > 0 && onBatch && !inexact) {
    onBatch(whole);
    return;
  }
  if (Array.isArray(whole) && whole.some(isMessage)) {
    for (const message of whole.filter(isMessage)) deliver(message);
    return;
  }
  const messages: PipeMessage[] = [];
  let noise = line.trimEnd();
  while (whole === undefined && noise.endsWith('}')) {
    const start = startOfLastObject(noise);
    const last = decode(noise.slice(start));
    if (!isMessage(last)) break;
    messages.push(last);
    noise = noise.slice(0, start).trimEnd();
  }
  if (noise !== '') {
    onText?.(noise);
    onNoise(noise);
  }
  for (const message of messages.reverse()) deliver(message);
}

/** Some servers leave `jsonrpc` out, but a JSON log line with a `method` must not pass for it. */
function isMessage(value: unknown): value is PipeMessage {
  if (!isJsonObject(value)) return false;
  const { jsonrpc, id, method, result, error } = value;
  if (jsonrpc === '2.0' || (id !== undefined && isJsonObject(result))) return true;
  if (!Object.keys(value).every((key) => ENVELOPE.includes(key))) return false;
  if (typeof method === 'string') return SERVER_METHOD.test(method);
  return id !== undefined && (result !== undefined || error !== undefined);
}

/** Reads backwards, because the text before the object may hold any braces and quotes. */
function startOfLastObject(text: string): number {
  let depth = 0;
  let inString = false;
  for (let at = text.length - 1; at > 0; at--) {
    const char = text[at];
    // Within a string a quote is always escaped, and an opening quote never follows a backslash.
    if (char === '"') inString = !inString || text[at - 1] === '\\';
    else if (inString) continue;
    else if (char === '}') depth++;
    else if (char === '{' && --depth === 0) return at;
  }
  return 0;
}
