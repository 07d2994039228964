import { wholeFrom } from './capped-output.js';

const INTERVAL_MS = 100;
const MAX_CHARACTERS = 8000;

/** Passes output on as it comes, but in few and small messages however much there is. */
export class OutputStream {
  #pending = '';
  #skipped = false;
  #timer: NodeJS.Timeout | undefined;

  constructor(private readonly send: (text: string) => void) {}

  add(text: string): void {
    this.#skipped ||= this.#pending.length + text.length > MAX_CHARACTERS;
    this.#pending = (this.#pending + text).slice(-MAX_CHARACTERS);
    if (!this.#timer) this.#tick();
  }

  end(): void {
    clearTimeout(this.#timer);
    this.#flush();
  }

  #tick(): void {
    this.#timer = this.#pending === '' ? undefined : setTimeout(() => this.#tick(), INTERVAL_MS);
    this.#flush();
  }

  #flush(): void {
    if (this.#pending !== '') this.send((this.#skipped ? '[…]\n' : '') + wholeFrom(this.#pending));
    this.#pending = '';
    this.#skipped = false;
  }
}
