import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { type ExtensionManager, ToolyardError } from '@toolyard/core';
import { settlesWithin } from '@toolyard/core/timing';
import { linePipe } from '@toolyard/mcp';
import { isMcpLog } from '../changes/own-logs.js';
import type { ServeStdioOptions } from '../options.js';
import { withoutAbsentMembers } from '../protocol/absent-members.js';
import { hasBatches, type Send } from '../protocol/messages.js';
import { Peer } from '../protocol/peer.js';
import { Service } from '../service.js';
import { Batches, MOST_IN_A_BATCH } from './batches.js';
import { ClientLines } from './client-lines.js';
import { isWellFormed, refusalOf, refusalOfLine } from './malformed.js';
import { endOf } from './read-ahead.js';
import { RequestsInFlight } from './requests-in-flight.js';
import { withStartCauses } from './start-causes.js';
import { SoleClient } from './stdio-client.js';

/** Enough for requests that were piped in, and short for a client that has died. */
const AFTER_INPUT_MS = 5000;
/** The 1.x SDK drops progress that it reads together with the result, and reports an error. */
const PROGRESS_GAP_MS = 10;

/**
 * Serves a manager to one client of any revision, a message a line. Resolves when the input has
 * ended or `signal` has aborted, and the requests in flight have been answered. The manager stays open.
 */
export async function serveStdio(
  manager: ExtensionManager,
  options: ServeStdioOptions = {},
): Promise<void> {
  const client = options.client instanceof SoleClient ? options.client : undefined;
  const {
    input = client?.input ?? process.stdin,
    output = process.stdout,
    signal,
    clientDirectory,
    ...common
  } = options;
  if (options.client && client?.input !== input) {
    throw new ToolyardError(
      'CONFIG_INVALID',
      '`client` must be what waitForStdioClient() gave for this same input.',
    );
  }
  // On other streams the client may be anybody.
  const isStranger = options.input !== undefined && clientDirectory === undefined;
  const tools = isStranger ? common.tools : withStartCauses(common.tools ?? manager, manager);
  const service = new Service(manager, { ...common, tools });
  options.onReloadable?.((settings) => () => {
    service.settings = settings;
  });
  const requests = new RequestsInFlight(() => lines.pace());
  // Requests that wait for the answer to a question end only if the input is read.
  const isBusy = (): boolean => requests.areTooMany && !peer.legacy.questions.areOpen;
  const lines = new ClientLines(input, output, service.backlog, isBusy);
  const { outbox, broken } = lines;
  const batches = new Batches(lines);
  const pipe = linePipe({
    write: (text) => outbox.write(text),
    close: () => undefined,
    onNoise: (line) => lines.post(refusalOfLine(line, peer.revision)),
    onBatch: receiveBatch,
  });
  const peer = new Peer(service, {
    post: lines.post,
    progressGapMs: PROGRESS_GAP_MS,
    callerNow: async () => service.localCaller,
    // The process's own input has one client. On other streams the manager may be serving several.
    session: options.input && randomUUID(),
    isSole: client !== undefined,
    directory: clientDirectory,
  });
  client?.servedBy(manager, peer.legacy);
  pipe.onmessage = (message) => void receive(message, lines.post);

  function receive(given: unknown, send: Send): Promise<void> | undefined {
    const message = withoutAbsentMembers(given);
    if (!isWellFormed(message)) return void send(refusalOf(message, peer.revision));
    client?.hear(message);
    const answered = peer.receive(message, service.localCaller, send);
    requests.received(answered);
    return answered;
  }

  function receiveBatch(items: unknown[]): void {
    const serve = (send: Send) => items.map((item) => receive(item, send));
    if (items.length > MOST_IN_A_BATCH) {
      const message = `A batch may hold at most ${MOST_IN_A_BATCH} messages.`;
      lines.post(refusalOf(items, peer.revision, message));
    } else if (hasBatches(peer.revision)) void batches.answer(serve);
    else serve(lines.post);
  }

  // A log that belongs to no call is for the process's one client. On other streams it may be another's.
  const isOnlyClient = !options.input || (client !== undefined && !isStranger);
  const stopLogging = manager.on('log', (entry) => {
    if (!isOnlyClient || entry.callId !== undefined || entry.owner) return;
    if (isMcpLog(entry)) peer.legacy.log(entry);
  });

  const push = (chunk: Buffer | string): void => {
    requests.read(chunk.length);
    pipe.push(typeof chunk === 'string' ? Buffer.from(chunk) : chunk);
    lines.pace();
  };
  const ended = client?.ahead?.ended ?? endOf(input);
  await pipe.start();
  if (client) input.resume();
  for (const chunk of client?.ahead?.chunks.splice(0) ?? []) push(chunk);
  const gone = ended.then(() => {
    // The last line may have no newline.
    push('\n');
    peer.legacy.questions.close();
    service.held.close();
  });
  input.on('data', push);
  await Promise.race([gone, broken, signal ? service.untilDraining(signal) : gone]);

  const drained = service.drain();
  await settlesWithin(
    service.drainTimeoutMs,
    Promise.race([drained, broken, gone.then(() => settlesWithin(AFTER_INPUT_MS, drained))]),
  );
  input.off('data', push);
  lines.stopReading();
  stopLogging();
  const closed = peer.close();
  service.close();
  await pipe.close();

  const read = Promise.race([lines.flushed(), broken]);
  if (!(await settlesWithin(AFTER_INPUT_MS, read))) {
    // The host may mean to read its own stream only after this has resolved.
    const isHandedOver = options.output !== undefined && outbox.handOver();
    if (!isHandedOver) await Promise.race([read, timeUp(service.drainTimeoutMs, signal)]);
  }
  outbox.close();
  service.backlog.losses.report();
  await closed;
}

/** A slow client is waited for as long as it reads, unless the gateway has been told to stop. */
async function timeUp(graceMs: number, signal: AbortSignal | undefined): Promise<void> {
  if (!signal?.aborted) await new Promise((resolve) => signal?.addEventListener('abort', resolve));
  await sleep(Math.max(0, graceMs - AFTER_INPUT_MS), undefined, { ref: false });
}
