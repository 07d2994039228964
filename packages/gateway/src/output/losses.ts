import { startTimer } from '@toolyard/core/timing';

const REPORT_EVERY_MS = 10_000;

const WORDS = {
  notices: 'progress and log notices dropped',
  results: 'results replaced by an error (gateway.limits.unread_mb)',
  clients: 'connections cut off (gateway.limits.stall_timeout)',
};

type Loss = keyof typeof WORDS;

const LOSSES: readonly Loss[] = ['notices', 'results', 'clients'];

/** Counts what clients have lost by not reading, and tells the operator without flooding the log. */
export class Losses {
  readonly total: Record<Loss, number> = { notices: 0, results: 0, clients: 0 };
  #reported = { ...this.total };
  #cancelReport: (() => void) | undefined;

  constructor(private readonly onError: (error: unknown) => void) {}

  count(loss: Loss): void {
    this.total[loss]++;
    this.#cancelReport ??= startTimer(REPORT_EVERY_MS, () => this.report(), { unref: true });
  }

  /** Tells now of what has not been told. */
  report(): void {
    this.#cancelReport?.();
    this.#cancelReport = undefined;
    const news = LOSSES.flatMap((loss) => {
      const count = this.total[loss] - this.#reported[loss];
      return count > 0 ? [`${count} ${WORDS[loss]}`] : [];
    });
    this.#reported = { ...this.total };
    if (news.length > 0)
      this.onError(new Error(`A client did not read what it was sent: ${news.join(', ')}.`));
  }
}
