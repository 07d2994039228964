import { randomUUID } from 'node:crypto';
import { type ExtensionManager, messageOf } from '@toolyard/core';
import { settlesWithin } from '@toolyard/core/timing';
import { linePipe, type PipeMessage } from '@toolyard/mcp';
import { RPC_CODE } from '@toolyard/mcp/protocol';
import type { ServeStdioOptions } from '../options.js';
import { Peer } from '../protocol/peer.js';
import { Service } from '../service.js';
import { isWellFormed, refusalOf, refusalOfLine } from './malformed.js';

/** Enough for requests that were piped in, and short for a client that has died. */
const AFTER_INPUT_MS = 5000;
/** The 1.x SDK drops progress that it reads together with the result, and reports an error. */
const PROGRESS_GAP_MS = 10;
/** These are the extensions' raw output and the wire's own notes, not MCP log messages. */
const RAW_LOGGERS: readonly unknown[] = ['stderr', 'stdout', 'mcp'];

/**
 * Serves a manager to one client of any revision, a message a line. Resolves when the input has
 * ended or `signal` has aborted, and the requests in flight have been answered. The manager stays open.
 */
export async function serveStdio(
  manager: ExtensionManager,
  options: ServeStdioOptions = {},
): Promise<void> {
  const { input = process.stdin, output = process.stdout, signal, ...common } = options;
  const service = new Service(manager, common);
  options.onReloadable?.((settings) => () => {
    service.settings = settings;
  });
  const pipe = linePipe({
    write: (text) => output.write(text),
    close: () => new Promise((resolve) => output.write('', () => resolve())),
    onNoise: (line) => output.write(refusalOfLine(line)),
  });
  function post(message: PipeMessage): boolean {
    pipe.send(message).catch((error) => {
      if (message.method === undefined)
        post({
          jsonrpc: '2.0',
          id: message.id,
          error: { code: RPC_CODE.internalError, message: messageOf(error) },
        });
    });
    return true;
  }
  const peer = new Peer(service, {
    post,
    progressGapMs: PROGRESS_GAP_MS,
    callerNow: async () => service.localCaller,
    // The process's own input has one client. On other streams the manager may be serving several.
    session: options.input && randomUUID(),
  });
  pipe.onmessage = (message) =>
    isWellFormed(message)
      ? peer.receive(message, service.localCaller)
      : output.write(refusalOf(message));
  // With one client, even a log that belongs to no call is known to be for it.
  const stopLogging = manager.on('log', (entry) => {
    if (entry.callId === undefined && !RAW_LOGGERS.includes(entry.logger)) peer.legacy.log(entry);
  });

  const push = (chunk: Buffer | string): void =>
    pipe.push(typeof chunk === 'string' ? Buffer.from(chunk) : chunk);
  const broken = new Promise((resolve) => output.on('error', resolve));
  const ended = new Promise((resolve) =>
    input.once('end', resolve).once('close', resolve).on('error', resolve),
  );
  const gone = ended.then(() => {
    // The last line may have no newline.
    push('\n');
    peer.legacy.questions.close();
    service.held.close();
  });
  await pipe.start();
  input.on('data', push);
  await Promise.race([gone, broken, signal ? service.untilDraining(signal) : gone]);

  const drained = service.drain();
  await settlesWithin(
    service.drainTimeoutMs,
    Promise.race([drained, broken, gone.then(() => settlesWithin(AFTER_INPUT_MS, drained))]),
  );
  input.off('data', push).pause();
  stopLogging();
  peer.close();
  service.close();
  await settlesWithin(AFTER_INPUT_MS, Promise.race([pipe.close(), broken]));
}
