import type { QuestionListener } from './questions.js';

/** How long a call may take in all, while the command keeps its time. */
export const LONGEST_CALL_MS = 24 * 3600 * 1000;

/** `--timeout` on a terminal. The manager's own would count the time that an approval takes. */
export class CallTimeout implements QuestionListener {
  #timer: NodeJS.Timeout | undefined;
  #questions = 0;
  #expire: (() => void) | undefined;

  constructor(
    private readonly tool: string,
    private readonly ms: number,
  ) {}

  /** Settles as `call` does, or rejects with `TIMEOUT`. The end of the command then cancels the call. */
  async bound<Value>(call: Promise<Value>): Promise<Value> {
    const expired = new Promise<void>((resolve) => {
      this.#expire = resolve;
    }).then(async () => {
      const { ToolyardError } = await import('@toolyard/core');
      const message = `"${this.tool}" gave no answer or progress for ${this.ms / 1000} s. Raise the timeout if it needs longer.`;
      throw new ToolyardError('TIMEOUT', message);
    });
    try {
      return await Promise.race([call, expired]);
    } finally {
      this.pause();
    }
  }

  /** Starts the time anew. It does not run before the first of these. */
  renew(): void {
    clearTimeout(this.#timer);
    if (this.#questions === 0) this.#timer = setTimeout(() => this.#expire?.(), this.ms);
  }

  pause(): void {
    this.#questions++;
    this.renew();
  }

  resume(): void {
    this.#questions--;
    this.renew();
  }
}
