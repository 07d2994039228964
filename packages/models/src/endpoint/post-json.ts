import { type ErrorCode, messageOf, ToolyardError } from '@toolyard/core';
import { parseJson, stringifyJson } from '@toolyard/core/json';
import { Redactor } from '@toolyard/core/secrets';
import { withTimeout } from '@toolyard/core/timing';
import {
  type FetchBytesOptions,
  type FetchedBytes,
  fetchBytes,
  retryAfterMs,
} from '@toolyard/sdk/http';
import { startOf, wellFormedJson } from '../well-formed.js';

const MAX_ANSWER_BYTES = 16 * 2 ** 20;
const BAD_KEY: [ErrorCode, string] = ['AUTH_REQUIRED', 'Check the API key.'];
const STATUSES: Readonly<Record<number, [ErrorCode, string]>> = {
  401: BAD_KEY,
  403: BAD_KEY,
  404: ['CONFIG_INVALID', "Check the model's name and the base URL, which often ends in /v1."],
  429: ['QUOTA_EXCEEDED', 'Try again later.'],
};

interface PostOptions extends Pick<FetchBytesOptions, 'environment'> {
  key?: string;
  timeoutMs: number;
  signal?: AbortSignal;
}

/** Posts to a model's endpoint and parses the answer. No error holds the key or the URL's query. */
export async function postJson(url: URL, body: object, options: PostOptions): Promise<unknown> {
  const { key } = options;
  if (key && !/^[\x20-\x7e]+$/.test(key)) {
    throw new ToolyardError(
      'CONFIG_INVALID',
      'The API key has a character that a header cannot carry. Copy it again.',
    );
  }
  const where = `The model at ${url.host}`;
  const response = await post(url, body, options);
  const text = new TextDecoder().decode(response.bytes);
  const excerpt = () => {
    const redactor = new Redactor();
    for (const secret of [key ?? '', ...url.searchParams.values()]) redactor.conceal(secret);
    return startOf(redactor.text(text).replace(/\s+/g, ' '), 400);
  };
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

async function post(url: URL, body: object, options: PostOptions): Promise<FetchedBytes> {
  const { key, timeoutMs, signal, environment } = options;
  const send = (inTime: AbortSignal) =>
    fetchBytes(url, {
      method: 'POST',
      headers: {
        'content-type': 'application/json',
        ...(key && { authorization: `Bearer ${key}` }),
      },
      body: wellFormedJson(stringifyJson(body)),
      signal: inTime,
      maxBytes: MAX_ANSWER_BYTES,
      environment,
    });
  try {
    return await withTimeout(timeoutMs, send, { signal });
  } catch (error) {
    if (signal?.aborted) {
      throw new ToolyardError('CANCELLED', 'The request to the model was cancelled.');
    }
    const code = error instanceof ToolyardError ? error.code : 'UNAVAILABLE';
    if (code === 'TIMEOUT') {
      throw new ToolyardError(
        code,
        `The model at ${url.host} did not answer in ${timeoutMs / 1000} s. Raise its timeout.`,
      );
    }
    const lead = code === 'TOO_LARGE' ? 'sent too much' : 'could not be reached';
    throw new ToolyardError(
      code,
      `The model at ${url.host} ${lead}. ${messageOf(error)} Check the base URL, and the proxy variables if any are set.`,
    );
  }
}
