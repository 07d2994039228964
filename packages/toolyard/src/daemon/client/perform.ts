import type { Caller } from '@toolyard/core';
import { untilAborted } from '@toolyard/core/timing';
import type { Output } from '../../cli/output.js';
import type { Answerers } from '../../operations/operation.js';
import {
  errorOf,
  failureOf,
  type Order,
  type Question,
  type Report,
  type Response,
} from '../protocol.js';
import { attachIfPossible } from './attach.js';
import { lostRequest, surroundings } from './connection.js';

/** The command for which an operation is run. */
interface Command {
  configs: readonly string[];
  caller: Caller | undefined;
  verbose: boolean;
  output: Output;
  signal: AbortSignal;
  answerers: Answerers;
  /** Takes what the daemon warns of as the command attaches. */
  warn(text: string): void;
}

/** Runs an operation in the config's daemon. Gives `undefined`, with nothing done, if there is none to use. */
export async function performInDaemon(
  name: string,
  request: unknown,
  command: Command,
): Promise<{ answer: unknown } | undefined> {
  const { configs, caller, verbose, output, signal, answerers, warn } = command;
  const purpose = { for: 'operation', ...surroundings() } as const;
  const connection = await untilAborted(signal, attachIfPossible({ configs, purpose, warn }));
  if (!connection) return undefined;
  const { channel } = connection;
  const over = new AbortController();

  async function respond(id: number, question: Question): Promise<void> {
    const response: Response = { id };
    try {
      response.answer = await (question.about === 'approval'
        ? answerers.ask?.({ ...question, caller, session: undefined, signal: over.signal })
        : answerers.elicitation?.(question.request, { extension: question.extension }));
    } catch (error) {
      response.failure = failureOf(error);
    }
    channel.send(response);
  }

  // The daemon cancels the work of a command that has gone.
  const leave = (): void => connection.close();
  signal.addEventListener('abort', leave);
  connection.watch(() => true);
  try {
    signal.throwIfAborted();
    const abilities = { approves: !!answerers.ask, elicits: !!answerers.elicitation };
    channel.send({ name, request, caller, verbose, ...abilities } satisfies Order);
    for (;;) {
      const report = await channel.next<Report>();
      signal.throwIfAborted();
      if (!report) throw lostRequest(connection.isHung);
      if (report.is === 'answer') return report;
      if (report.is === 'failure') throw errorOf(report.failure);
      if (report.is === 'question') void respond(report.id, report.question);
      else if (report.is === 'progress') output.progress(report.progress);
      else if (report.is === 'wire') answerers.wire?.(report.line);
      else if (report.is === 'activity') output.activity(report.text);
      else output[report.is](report.text);
    }
  } finally {
    signal.removeEventListener('abort', leave);
    over.abort();
    leave();
  }
}
