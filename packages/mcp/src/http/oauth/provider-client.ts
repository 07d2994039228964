import { isJsonObject, type JsonObject, ToolyardError } from '@toolyard/core';
import { exactNumber, parseJson } from '@toolyard/core/json';
import { isSameServer, retryAfterMs } from '@toolyard/sdk/http';
import { HEADER } from '../../protocol/headers.js';
import { MODERN_REVISION } from '../../protocol/revisions.js';
import type { Endpoint } from '../endpoint.js';
import { reasonOf } from '../network/network-error.js';
import { discardBody, mediaTypeOf, readText } from '../network/read-body.js';
import type { Fetch } from '../options.js';

const TIMEOUT_MS = 20_000;
const MAX_BODY_BYTES = 1024 * 1024;
const MAX_REDIRECTS = 5;
/** In a browser, which alone has an `origin`, the header would need a preflight that few providers allow. */
const METADATA_HEADERS: Record<string, string> =
  'origin' in globalThis ? {} : { [HEADER.protocolVersion]: MODERN_REVISION };

/** What a provider has answered. */
export interface Answer {
  status: number;
  ok: boolean;
  /** Its JSON object or form, without members that are null or empty. Absent for any other body. */
  members: JsonObject | undefined;
  /** Its body, if that is one line of plain text. */
  line: string | undefined;
  /** How long it asks to be left alone. */
  waitMs?: number;
}

interface Post {
  headers: Record<string, string>;
  body: string;
}

/** The error of a provider that is down, which says nothing about a login. */
export function outage(
  url: URL,
  reason: string,
  details?: { timeoutMs: number } | { retryAfterMs: number },
): ToolyardError {
  const message = `OAuth failed at ${url.origin}: ${reason}. Any saved login is kept; try again later.`;
  return new ToolyardError('UNAVAILABLE', message, { details });
}

/** Makes one request of an OAuth flow: a GET, or else this POST. It throws only an `outage`. */
export async function ask(
  setup: { endpoint: Endpoint; fetch: Fetch },
  url: URL,
  post?: Post,
): Promise<Answer> {
  // The connection's signal is left out: a refresh that is cut short loses a rotated token.
  const signal = AbortSignal.timeout(TIMEOUT_MS);
  let answer: Answer;
  try {
    answer = await answerOf(await send(setup, url, post, signal));
  } catch (error) {
    if (signal.aborted) {
      throw outage(url, `no answer within ${TIMEOUT_MS / 1000} s`, { timeoutMs: TIMEOUT_MS });
    }
    const isHuge = error instanceof ToolyardError && error.code === 'TOO_LARGE';
    throw outage(url, isHuge ? 'its answer is larger than 1 MiB' : reasonOf(error));
  }
  const { status, waitMs } = answer;
  if (status < 500 && status !== 429) return answer;
  throw outage(url, `HTTP ${status}`, waitMs === undefined ? undefined : { retryAfterMs: waitMs });
}

/** Follows only redirects that stay with one server and keep the method. */
async function send(
  { endpoint, fetch }: { endpoint: Endpoint; fetch: Fetch },
  url: URL,
  post: Post | undefined,
  signal: AbortSignal,
  hops = 0,
): Promise<Response> {
  const configured = url.origin === endpoint.url.origin ? endpoint.headers : {};
  const headers = {
    ...configured,
    accept: 'application/json',
    ...(post?.headers ?? METADATA_HEADERS),
  };
  const method = post ? 'POST' : 'GET';
  const response = await fetch(url, { ...post, method, headers, signal, redirect: 'manual' });
  const moved = (post ? [307, 308] : [301, 302, 303, 307, 308]).includes(response.status);
  const location = moved && hops < MAX_REDIRECTS && response.headers.get('location');
  const target = location && URL.canParse(location, url) && new URL(location, url);
  if (!target || !isSameServer(url, target)) return response;
  await discardBody(response);
  return send({ endpoint, fetch }, target, post, signal, hops + 1);
}

async function answerOf(response: Response): Promise<Answer> {
  const { status, ok } = response;
  const text = (await readText(response, MAX_BODY_BYTES)).trim();
  // Media types are too often wrong to go by: forms come as text/plain, and JSON as text/html.
  const isForm =
    mediaTypeOf(response) === 'application/x-www-form-urlencoded' || /^\w+=\S*$/.test(text);
  const value =
    jsonOf(text) ?? (isForm ? Object.fromEntries(new URLSearchParams(text)) : undefined);
  const members = isJsonObject(value) ? withoutBlanks(value) : undefined;
  const line = !members && /^[^\n<{[]+$/.test(text) ? text : undefined;
  return { status, ok, members, line, waitMs: retryAfterMs(response.headers) };
}

function jsonOf(text: string): unknown {
  try {
    return parseJson(text);
  } catch (error) {
    if (error instanceof SyntaxError) return undefined;
    throw error;
  }
}

/** Numbers become text, since an id may be sent as one and must keep its digits. */
function withoutBlanks(object: JsonObject): JsonObject {
  const members = Object.entries(object).flatMap(([name, value]) => {
    if (value === null || value === '' || (Array.isArray(value) && value.length === 0)) return [];
    return [[name, typeof value === 'number' ? (exactNumber(object, name) ?? `${value}`) : value]];
  });
  return Object.fromEntries(members);
}

/** A member that should be text. One of another type counts as absent. */
export function textOf(value: unknown): string | undefined {
  return typeof value === 'string' && value !== '' ? value : undefined;
}

/** A member that should be a list of words, and may be one text. */
export function wordsOf(value: unknown): string[] | undefined {
  const words = [value].flat().flatMap((item) => textOf(item)?.match(/\S+/g) ?? []);
  return words.length > 0 ? words : undefined;
}
