import type { PipeMessage } from '@toolyard/mcp';
import type { Send } from '../protocol/messages.js';
import type { ClientLines } from './client-lines.js';

export const MOST_IN_A_BATCH = 4096;
/** Past this, answers go out as they come, each in an array, so that they do not pile up in the heap. */
const MOST_GATHERED_CHARS = 16 * 2 ** 20;

/** Gathers the answers to each of a client's batches into one line. */
export class Batches {
  #gatheredChars = 0;

  constructor(private readonly lines: ClientLines) {}

  /** `serve` takes the batch's messages, and gives a promise for each that is a request. */
  async answer(serve: (send: Send) => (Promise<void> | undefined)[]): Promise<void> {
    const answers: PipeMessage[] = [];
    const texts: string[] = [];
    const flush = (): void => {
      for (const text of texts) this.#gatheredChars -= text.length;
      if (texts.length > 0) this.lines.postBatch(answers.splice(0), texts.splice(0));
    };
    const send: Send = (message) => {
      if (message.method !== undefined) return this.lines.post(message);
      const text = this.lines.encodeAnswer(message);
      answers.push(message);
      texts.push(text);
      this.#gatheredChars += text.length;
      if (this.#gatheredChars > MOST_GATHERED_CHARS) flush();
      return true;
    };
    await Promise.all(serve(send));
    flush();
  }
}
