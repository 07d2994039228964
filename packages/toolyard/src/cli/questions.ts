import type { Handlers } from '@toolyard/core';
import type { Answerers } from '../operations/operation.js';
import type { Output } from './output.js';
import { askOnTerminal, readLine } from './prompts.js';

/** Hears when a question begins to wait for the person, and when it has ended. */
export interface QuestionListener {
  pause(): void;
  resume(): void;
}

/**
 * Runs `work` with what answers approvals and servers' questions on the terminal, if there is one.
 * A question that is still open when `work` ends is withdrawn.
 */
export async function withQuestions<Value>(
  { output, signal: interrupted }: { output: Output; signal: AbortSignal },
  work: (answerers: Answerers) => Promise<Value>,
  listener?: QuestionListener,
): Promise<Value> {
  if (!output.interactive) return work({});
  const over = new AbortController();
  const ended = AbortSignal.any([interrupted, over.signal]);
  const or = (signal?: AbortSignal) => (signal ? AbortSignal.any([ended, signal]) : ended);
  async function heard<Answer>(ask: () => Answer | Promise<Answer>): Promise<Answer> {
    listener?.pause();
    try {
      return await ask();
    } finally {
      listener?.resume();
    }
  }

  const approve = askOnTerminal(output);
  const elicitation: Answerers['elicitation'] = (request, { extension, call }) => {
    const signal = or(call?.signal);
    return heard(() =>
      output.inTurn(async () => {
        const [{ elicit }, { Dialogue }] = await Promise.all([
          import('../forms/elicit.js'),
          import('../forms/dialogue.js'),
        ]);
        signal.throwIfAborted();
        const read = (question: string) => readLine(question, signal);
        return elicit(request, extension, new Dialogue((text) => output.note(text), read));
      }),
    );
  };
  try {
    return await work({
      elicitation,
      ask: (request) => heard(() => approve({ ...request, signal: or(request.signal) })),
    });
  } finally {
    over.abort();
  }
}

/** For a command that only lists. Some servers offer a tool only to a client that can be asked. */
export function asIfAsking({ output }: { output: Output }): Answerers {
  return output.interactive ? { elicitation: () => ({ action: 'cancel' }) } : {};
}

/** The handlers of a manager that is made for one command. */
export function answeringHandlers({ elicitation, sampling }: Answerers): Handlers | undefined {
  if (!elicitation) return undefined;
  const capabilities = { elicitation: { form: {}, url: {} }, ...(sampling && { sampling: {} }) };
  return { elicitation, ...(sampling && { sampling }), capabilities };
}
