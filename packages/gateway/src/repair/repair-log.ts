const MOST_REMEMBERED = 1000;
const MOST_A_MINUTE = 50;

/** Says what had to be changed, as a clause. It quotes nothing of the message, which may hold secrets. */
export type Note = (change: string) => void;

/** Tells the host of each kind of repair once, without flooding its log. */
export class RepairLog {
  readonly #told = new Set<string>();
  #minuteEnds = 0;
  #inMinute = 0;

  constructor(private readonly report: (problem: Error) => void) {}

  /** Notes for one thing that is sent, such as `a result of "files__read"`. */
  of(subject: string): Note {
    return (change) => this.#tell(`The gateway changed ${subject.slice(0, 300)}: ${change}.`);
  }

  #tell(line: string): void {
    if (this.#told.has(line)) return;
    const now = performance.now();
    if (now >= this.#minuteEnds) {
      this.#minuteEnds = now + 60_000;
      this.#inMinute = 0;
    }
    if (++this.#inMinute > MOST_A_MINUTE) {
      if (this.#inMinute === MOST_A_MINUTE + 1)
        this.#warn('The gateway makes more repairs, which it will not log this minute.');
      return;
    }
    if (this.#told.size >= MOST_REMEMBERED) this.#told.clear();
    this.#told.add(line);
    this.#warn(line);
  }

  #warn(line: string): void {
    this.report(Object.assign(new Error(line), { name: 'ToolyardWarning' }));
  }
}
