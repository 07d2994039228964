import { type ErrorCode, messageOf, ToolyardError } from '@toolyard/core';
import { type Answer, type Environment, openRoute, type Route } from './open-route.js';

const MAX_ANSWER_BYTES = 16 * 2 ** 20;
const BAD_KEY: [ErrorCode, string] = ['AUTH_REQUIRED', 'Check the API key.'];
const STATUSES: Readonly<Record<number, [ErrorCode, string]>> = {
  401: BAD_KEY,
  403: BAD_KEY,
  404: ['CONFIG_INVALID', "Check the model's name and the base URL, which often ends in /v1."],
  429: ['QUOTA_EXCEEDED', 'Try again later.'],
};

interface PostOptions {
  key?: string;
  timeoutMs: number;
  signal?: AbortSignal;
  environment: Environment;
}

/** Posts to a model's endpoint and parses the answer. No error holds the key or the URL's query. */
export async function postJson(
  url: URL,
  body: object,
  { key, timeoutMs, signal, environment }: PostOptions,
): Promise<unknown> {
  if (key && !/^[\x20-\x7e]+$/.test(key)) {
    throw new ToolyardError(
      'CONFIG_INVALID',
      'The API key has a character that a header cannot carry. Copy it again.',
    );
  }
  const where = `The model at ${url.host}`;
  // On Node 20, a timeout inside `AbortSignal.any` can be collected and then never fires.
  const stop = new AbortController();
  const abort = () => stop.abort();
  const timer = setTimeout(abort, timeoutMs);
  signal?.addEventListener('abort', abort);
  let route: Route | undefined;
  let response: Answer;
  let text: string;
  try {
    signal?.throwIfAborted();
    route = await openRoute(url, environment);
    response = await route.post({
      headers: {
        'content-type': 'application/json',
        ...(key && { authorization: `Bearer ${key}` }),
      },
      body: JSON.stringify(body),
      signal: stop.signal,
    });
    text = await readBounded(response);
  } catch (error) {
    if (error instanceof ToolyardError) throw error;
    if (signal?.aborted)
      throw new ToolyardError('CANCELLED', 'The request to the model was cancelled.');
    if (stop.signal.aborted) {
      throw new ToolyardError(
        'TIMEOUT',
        `${where} did not answer in ${timeoutMs / 1000} s. Raise its timeout.`,
      );
    }
    const reason = messageOf(error instanceof Error && error.cause ? error.cause : error);
    throw new ToolyardError(
      'UNAVAILABLE',
      `${where} could not be reached (${reason}). Check the base URL, and the proxy variables if any are set.`,
    );
  } finally {
    clearTimeout(timer);
    signal?.removeEventListener('abort', abort);
    await route?.close();
  }
  const secrets = [key ?? '', ...url.searchParams.values()].filter((secret) => secret.length > 3);
  const excerpt = () =>
    secrets
      .reduce((rest, secret) => rest.replaceAll(secret, '***'), text)
      .replace(/\s+/g, ' ')
      .slice(0, 400);
  if (!response.ok) {
    const [code, mend] = STATUSES[response.status] ?? [
      response.status >= 500 ? 'UNAVAILABLE' : 'PROTOCOL',
      '',
    ];
    throw new ToolyardError(
      code,
      `${where} answered ${response.status}: ${excerpt()} ${mend}`.trim(),
    );
  }
  try {
    return JSON.parse(text);
  } catch {
    throw new ToolyardError(
      'PROTOCOL',
      `${where} did not answer with JSON. Check the base URL. It sent: ${excerpt()}`,
    );
  }
}

async function readBounded(response: Answer): Promise<string> {
  const decoder = new TextDecoder();
  let text = '';
  let bytes = 0;
  for await (const chunk of response.body ?? []) {
    bytes += chunk.length;
    if (bytes > MAX_ANSWER_BYTES) {
      throw new ToolyardError(
        'TOO_LARGE',
        "The model's answer is over 16 MiB. Check the base URL.",
      );
    }
    text += decoder.decode(chunk, { stream: true });
  }
  return text + decoder.decode();
}
