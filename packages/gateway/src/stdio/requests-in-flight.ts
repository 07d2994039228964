const MOST_REQUESTS = 4096;
const MOST_BYTES = 16 * 2 ** 20;
/** A few large requests must not keep their own cancellations out. */
const FEW_REQUESTS = 8;

/** Weighs a client's unanswered requests, which come in faster than answers can show that it does not read. */
export class RequestsInFlight {
  #count = 0;
  #bytes = 0;
  /** What has been read since the last message, which is near enough to the next one's size. */
  #read = 0;

  constructor(private readonly onAnswered: () => void) {}

  get areTooMany(): boolean {
    return this.#count >= MOST_REQUESTS || (this.#count > FEW_REQUESTS && this.#bytes > MOST_BYTES);
  }

  read(bytes: number): void {
    this.#read += bytes;
  }

  /** Takes note of a message. Only a request comes with a promise. */
  received(answered: Promise<void> | undefined): void {
    const bytes = this.#read;
    this.#read = 0;
    if (!answered) return;
    this.#count++;
    this.#bytes += bytes;
    void answered.then(() => {
      this.#count--;
      this.#bytes -= bytes;
      this.onAnswered();
    });
  }
}
