import { isJsonObject, ToolyardError } from '@toolyard/core';
import { parseJson } from '@toolyard/core/json';
import { startTimer } from '@toolyard/core/timing';
import { openHttpClient, readBody, readEventStream, requestError } from '@toolyard/sdk/http';
import {
  excerptOf,
  failureOf,
  MAX_ANSWER_BYTES,
  type PostOptions,
  postJson,
  readAnswer,
  requestOf,
} from './post-json.js';
import { StreamedReply } from './streamed-reply.js';

/** Each token comes in some 250 characters of JSON. */
const MAX_STREAM_CHARS = 64 * 2 ** 20;
/** With one of these and the word, an endpoint says that it has no stream for this model or for tools. */
const REFUSALS = [400, 422, 500, 501];
const NAMES_STREAM = /\bstream/i;

interface Exchange extends PostOptions {
  url: URL;
  onText(piece: string): void;
  /** Gives the endpoint its whole timeout again. */
  renew(): void;
  /** Waits for the network, and says in our words why that failed. */
  receive<Value>(work: Promise<Value>, lead: string): Promise<Value>;
}

/** Asks for a stream, and gives the completion that it adds up to, or that came in its place. */
export async function postStreaming(
  url: URL,
  body: object,
  options: PostOptions,
  onText: Exchange['onText'],
): Promise<{ answer: unknown; isStreamed: boolean }> {
  const { key, timeoutMs, environment } = options;
  const request = requestOf({ ...body, stream: true }, key);
  const silence = new AbortController();
  const signal = AbortSignal.any([silence.signal, ...(options.signal ? [options.signal] : [])]);
  const client = await openHttpClient({ environment });
  const wait = () =>
    startTimer(timeoutMs, () => silence.abort(new ToolyardError('TIMEOUT', 'It fell silent.')));
  let stopWaiting = wait();
  const exchange: Exchange = {
    ...{ ...options, url, onText },
    renew() {
      stopWaiting();
      stopWaiting = wait();
    },
    receive: (work, lead) =>
      work.catch((error) => {
        if (signal.aborted) throw failureOf(signal.reason, url, options);
        if (error instanceof ToolyardError) throw failureOf(error, url, options);
        throw requestError(`The model at ${url.host} ${lead}`, error);
      }),
  };
  try {
    const response = await exchange.receive(
      client.fetch(url, { ...request, signal }),
      'hung up without an answer',
    );
    const { ok, status, headers } = response;
    if (ok && /^text\/event-stream/i.test(headers.get('content-type') ?? '')) {
      return { answer: await readReply(response, exchange), isStreamed: true };
    }
    const bytes = await exchange.receive(readBody(response, MAX_ANSWER_BYTES), 'broke off');
    const text = new TextDecoder().decode(bytes);
    if (ok && /^\s*(data)?:/.test(text)) {
      return { answer: await readReply(new Response(text), exchange), isStreamed: true };
    }
    const answer =
      REFUSALS.includes(status) && NAMES_STREAM.test(text)
        ? await postJson(url, body, options)
        : readAnswer({ ok, status, headers, bytes }, url, key);
    return { answer, isStreamed: false };
  } finally {
    stopWaiting();
    await client.close();
  }
}

async function readReply(response: Response, exchange: Exchange): Promise<object> {
  const { url, key } = exchange;
  const where = `The model at ${url.host}`;
  const failed = (data: string) =>
    new ToolyardError('UNAVAILABLE', `${where} failed in its reply: ${excerptOf(data, url, key)}`);
  let errorEvent: string | undefined;
  const events = readEventStream(response, {
    maxBytes: MAX_ANSWER_BYTES,
    onOther(event, data) {
      if (event === 'error') errorEvent ??= data;
    },
  });
  const reply = new StreamedReply(exchange.onText);
  for (let chars = 0; chars <= MAX_STREAM_CHARS; ) {
    const { done, value: data } = await exchange.receive(events.next(), 'broke off its reply');
    if (errorEvent !== undefined) throw failed(errorEvent);
    if (done ? reply.isFinished : data.trim() === '[DONE]') return reply.completion();
    if (done) throw new ToolyardError('UNAVAILABLE', `${where} broke off its reply. Try again.`);
    exchange.renew();
    chars += data.length;
    const chunk = parseChunk(data);
    if (!chunk || chunk.error || chunk.object === 'error' || !reply.add(chunk)) throw failed(data);
  }
  throw new ToolyardError('TOO_LARGE', `${where} sent a stream of over 64 MiB. Ask for less.`);
}

function parseChunk(data: string): Record<string, unknown> | undefined {
  try {
    const chunk = parseJson(data);
    return isJsonObject(chunk) ? chunk : undefined;
  } catch {
    // The caller quotes what is not JSON in its error.
    return undefined;
  }
}
