import { type ErrorCode, messageOf, ToolyardError } from '@toolyard/core';
import { parseJson, stringifyJson } from '@toolyard/core/json';
import { Redactor } from '@toolyard/core/secrets';
import { withTimeout } from '@toolyard/core/timing';
import { truncateText } from '@toolyard/sdk';
import {
  type FetchBytesOptions,
  type FetchedBytes,
  fetchBytes,
  retryAfterMs,
} from '@toolyard/sdk/http';
import { wellFormedJson } from '../well-formed.js';

export const MAX_ANSWER_BYTES = 16 * 2 ** 20;
const BAD_KEY: [ErrorCode, string] = ['AUTH_REQUIRED', 'Check the API key.'];
const STATUSES: Readonly<Record<number, [ErrorCode, string]>> = {
  401: BAD_KEY,
  403: BAD_KEY,
  404: ['CONFIG_INVALID', "Check the model's name and the base URL, which often ends in /v1."],
  429: ['QUOTA_EXCEEDED', 'Try again later.'],
};

export interface PostOptions extends Pick<FetchBytesOptions, 'environment'> {
  key?: string;
  timeoutMs: number;
  signal?: AbortSignal;
}

/** Posts to a model's endpoint and parses the answer. No error holds the key or the URL's query. */
export async function postJson(url: URL, body: object, options: PostOptions): Promise<unknown> {
  const { key, timeoutMs, signal, environment } = options;
  const request = { ...requestOf(body, key), maxBytes: MAX_ANSWER_BYTES, environment };
  const send = (inTime: AbortSignal) => fetchBytes(url, { ...request, signal: inTime });
  const response = await withTimeout(timeoutMs, send, { signal }).catch((error) => {
    throw failureOf(error, url, options);
  });
  return readAnswer(response, url, key);
}

export function requestOf(body: object, key: string | undefined): RequestInit {
  if (key && !/^[\x20-\x7e]+$/.test(key)) {
    throw new ToolyardError(
      'CONFIG_INVALID',
      'The API key has a character that a header cannot carry. Copy it again.',
    );
  }
  return {
    method: 'POST',
    headers: { 'content-type': 'application/json', ...(key && { authorization: `Bearer ${key}` }) },
    body: wellFormedJson(stringifyJson(body)),
  };
}

/** The JSON of a whole answer, or an error for its status. */
export function readAnswer(response: FetchedBytes, url: URL, key: string | undefined): unknown {
  const where = `The model at ${url.host}`;
  const text = new TextDecoder().decode(response.bytes);
  const excerpt = () => excerptOf(text, url, key);
  if (!response.ok) {
    const [code, mend] = STATUSES[response.status] ?? [
      response.status >= 500 ? 'UNAVAILABLE' : 'PROTOCOL',
      '',
    ];
    const isPassing = code === 'QUOTA_EXCEEDED' || code === 'UNAVAILABLE';
    const waitMs = isPassing ? retryAfterMs(response.headers) : undefined;
    const advice = waitMs === undefined ? mend : `Try again in ${Math.ceil(waitMs / 1000)} s.`;
    throw new ToolyardError(
      code,
      `${where} answered ${response.status}: ${excerpt()} ${advice}`.trim(),
      waitMs === undefined ? {} : { details: { retryAfterMs: waitMs } },
    );
  }
  try {
    return parseJson(text);
  } catch {
    throw new ToolyardError(
      'PROTOCOL',
      `${where} did not answer with JSON. Check the base URL. It sent: ${excerpt()}`,
    );
  }
}

/** The start of what an endpoint said, without the key or the URL's query. */
export function excerptOf(text: string, url: URL, key: string | undefined): string {
  const redactor = new Redactor();
  for (const secret of [key ?? '', ...url.searchParams.values()]) redactor.conceal(secret);
  return truncateText(redactor.text(text).replace(/\s+/g, ' '), 400);
}

/** The error for a request that got no answer. */
export function failureOf(error: unknown, url: URL, options: PostOptions): ToolyardError {
  if (options.signal?.aborted) {
    return new ToolyardError('CANCELLED', 'The request to the model was cancelled.');
  }
  const code = error instanceof ToolyardError ? error.code : 'UNAVAILABLE';
  if (code === 'TIMEOUT') {
    return new ToolyardError(
      code,
      `The model at ${url.host} did not answer in ${options.timeoutMs / 1000} s. Raise its timeout.`,
    );
  }
  const lead = code === 'TOO_LARGE' ? 'sent too much' : 'could not be reached';
  return new ToolyardError(
    code,
    `The model at ${url.host} ${lead}. ${messageOf(error)} Check the base URL, and the proxy variables if any are set.`,
  );
}
