import { isPlainObject } from '../json-object.js';
import { ToolyardError } from '../toolyard-error.js';

/** What is shown in place of a secret. */
export const MASK = '***';
/** Masking anything shorter would garble ordinary words. */
const SHORTEST_SECRET = 4;
/** Bounds what rotating tokens can pile up. The least recently concealed go first. */
const MOST_SECRETS = 4096;
const DEEPEST = 64;

/** Knows the secrets in use, and masks them in whatever is to be shown. */
export class Redactor {
  readonly #secrets = new Set<string>();
  #longestFirst: string[] | undefined;

  /** Masks this text from now on, unless it has fewer than four characters. */
  conceal(secret: string): void {
    if (secret.length < SHORTEST_SECRET) return;
    // Output is logged line by line, and a secret may be echoed inside JSON or a URL.
    const lines = secret.split(/\r?\n/).filter((line) => line.length >= 2 * SHORTEST_SECRET);
    const inUrl = new URLSearchParams({ s: secret }).toString().slice(2);
    const inJson = JSON.stringify(secret).slice(1, -1);
    for (const form of [secret, inJson, inUrl, inUrl.replaceAll('+', '%20'), ...lines]) {
      this.#secrets.delete(form);
      this.#secrets.add(form);
    }
    for (const oldest of this.#secrets) {
      if (this.#secrets.size <= MOST_SECRETS) break;
      this.#secrets.delete(oldest);
    }
    this.#longestFirst = undefined;
  }

  /** The text with each known secret masked. */
  text(text: string): string {
    this.#longestFirst ??= [...this.#secrets].sort((a, b) => b.length - a.length);
    let masked = text;
    for (const secret of this.#longestFirst) masked = masked.replaceAll(secret, MASK);
    return masked;
  }

  /** Whether JSON data holds a known secret. */
  appearsIn(value: object): boolean {
    if (this.#secrets.size === 0) return false;
    const json = JSON.stringify(value);
    return this.text(json) !== json;
  }

  /** A masked copy of JSON-like data; the value itself when no secret is known. */
  value<Value>(value: Value): Value {
    return this.#secrets.size === 0 ? value : (this.#copy(value, []) as Value);
  }

  /** The same for a log entry, progress or metric, whose member names, `level` and `kind` are ours. */
  report<Report extends object>(report: Report): Report {
    if (this.#secrets.size === 0) return report;
    const members = Object.entries(report).map(([name, value]) => [
      name,
      name === 'level' || name === 'kind' ? value : this.value(value),
    ]);
    return Object.fromEntries(members);
  }

  /** Masks an error and its causes in place, since their identity and class matter to callers. */
  error<Thrown>(thrown: Thrown): Thrown {
    if (this.#secrets.size === 0) return thrown;
    let link: unknown = thrown;
    for (let depth = 0; link instanceof Error && depth < DEEPEST; depth++) {
      for (const member of new Set(['message', 'stack', 'cause', ...Object.keys(link)])) {
        const value: unknown = Reflect.get(link, member);
        if (value === undefined || (member === 'code' && link instanceof ToolyardError)) continue;
        if (member === 'extension' || (member === 'cause' && value instanceof Error)) continue;
        const masked = this.#copy(value, [link]);
        if (masked !== value)
          Reflect.defineProperty(link, member, {
            value: masked,
            writable: true,
            configurable: true,
          });
      }
      link = link.cause;
    }
    return thrown;
  }

  #copy(value: unknown, ancestors: readonly unknown[]): unknown {
    if (typeof value === 'string') return this.text(value);
    if (typeof value !== 'object' || value === null) return value;
    if (ancestors.length > DEEPEST || ancestors.includes(value)) return MASK;
    const path = [...ancestors, value];
    if (value instanceof Error) return this.text(`${value.name}: ${value.message}`);
    if (Array.isArray(value)) return value.map((item) => this.#copy(item, path));
    if (!isPlainObject(value)) return value;
    return Object.fromEntries(
      Object.entries(value).map(([key, item]) => [this.text(key), this.#copy(item, path)]),
    );
  }
}
