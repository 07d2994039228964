import { ToolyardError } from '../toolyard-error.js';
import { MASK, type MaskText, maskError, maskedCopy } from './masked-copy.js';
import { SecretIndex } from './secret-index.js';

/** Masking anything shorter would garble ordinary words. */
const SHORTEST_SECRET = 4;
/** Bounds what rotating tokens can pile up. The least recently concealed go first. */
const MOST_SECRETS = 4096;
const MOST_VIEWS = 256;
/** A password such as `postgres`, which elsewhere is far more likely to be just that word. */
const WORD = /^([A-Z]?[a-z]{3,11}|\d{4,6})$/;
/** Nothing this long turns up by chance, so it stays masked when its owner is gone. */
const LASTING_LENGTH = 16;

/** Knows the secrets in use, and masks them in whatever is to be shown. */
export class Redactor {
  /** The extensions that have each secret. `undefined` stands for the host. */
  readonly #secrets = new Map<string, Set<string | undefined>>();
  readonly #views = new Map<string | undefined, Redactor>();
  #index: SecretIndex | undefined;
  /** Of an inner redactor: what it masks besides its own secrets, and who hears of changes. */
  #outer: { current(): Redactor; changed(): void } | undefined;
  readonly #inner = new Set<Redactor>();
  #withInner: Redactor | undefined;

  /** Masks this text from now on, unless it has fewer than four characters. */
  conceal(secret: string, extension?: string): void {
    if (secret.length < SHORTEST_SECRET) return;
    // Output is logged line by line, and a secret may be echoed inside JSON or a URL.
    const lines = secret.split(/\r?\n/).filter((line) => line.length >= 2 * SHORTEST_SECRET);
    const inUrl = new URLSearchParams({ s: secret }).toString().slice(2);
    const inJson = JSON.stringify(secret).slice(1, -1);
    for (const form of [secret, inJson, inUrl, inUrl.replaceAll('+', '%20'), ...lines]) {
      const owners = this.#secrets.get(form) ?? new Set();
      this.#secrets.delete(form);
      this.#secrets.set(form, owners.add(extension));
    }
    this.trim(MOST_SECRETS);
  }

  /** Forgets all but so many of the secrets that were concealed last. Each form of one counts. */
  trim(most: number): void {
    for (const oldest of this.#secrets.keys()) {
      if (this.#secrets.size <= most) break;
      this.#secrets.delete(oldest);
    }
    this.#changed();
  }

  /** Stops masking the short secrets that only this extension had. */
  release(extension: string): void {
    for (const [secret, owners] of this.#secrets) {
      owners.delete(extension);
      if (owners.size === 0 && secret.length < LASTING_LENGTH) this.#secrets.delete(secret);
    }
    this.#changed();
  }

  /**
   * A redactor for one instance or call of an extension, which masks its own secrets besides these.
   * So one caller's secrets cost no other any time, and cannot push another's out of the table.
   */
  inner(extension: string): Redactor {
    const inner = new Redactor();
    const changed = (): void => {
      if (this.#inner.has(inner)) this.#withInner = undefined;
    };
    inner.#outer = { current: () => this.of(extension), changed };
    return inner;
  }

  /** Has `withInner` know the secrets of an inner redactor, until the function it returns is called. */
  track(inner: Redactor): () => void {
    this.#inner.add(inner);
    return () => {
      this.#inner.delete(inner);
      this.#withInner = undefined;
    };
  }

  /** A copy that also has the secrets of all tracked inner redactors. */
  get withInner(): Redactor {
    if (this.#inner.size === 0) return this;
    if (this.#withInner) return this.#withInner;
    this.#withInner = new Redactor();
    for (const source of [...this.#inner, this])
      for (const [secret, owners] of source.#secrets) this.#withInner.#secrets.set(secret, owners);
    return this.#withInner;
  }

  /**
   * A copy for what one extension says, in which another's secret is left alone if it is an ordinary
   * word. No extension has the name `''`. With no name, it is a copy of all.
   */
  of(extension: string | undefined): Redactor {
    if (this.#outer) return this;
    const known = this.#views.get(extension);
    if (known) return known;
    const view = new Redactor();
    for (const [secret, owners] of this.#secrets) {
      const isOwn = extension === undefined || owners.has(extension) || owners.has(undefined);
      if (isOwn || !WORD.test(secret)) view.#secrets.set(secret, owners);
    }
    if (this.#views.size >= MOST_VIEWS) this.#views.clear();
    this.#views.set(extension, view);
    return view;
  }

  /** The text with each known secret masked. A word is not masked where it begins a longer name. */
  text(text: string): string {
    return this.#mask(text, true);
  }

  /** Whether JSON data holds a known secret. */
  appearsIn(value: object): boolean {
    if (this.#empty) return false;
    const json = JSON.stringify(value);
    return this.text(json) !== json;
  }

  /** A masked copy of JSON-like data; the value itself when no secret is known. */
  value<Value>(value: Value): Value {
    return this.#empty ? value : (maskedCopy(value, this.#masker) as Value);
  }

  /** The same for a log entry, progress or metric, whose member names, `level` and `kind` are ours. */
  report<Report extends object>(report: Report): Report {
    if (this.#empty) return report;
    const members = Object.entries(report).map(([name, value]) => [
      name,
      name === 'level' || name === 'kind' ? value : this.value(value),
    ]);
    return Object.fromEntries(members);
  }

  /** Masks an error and its causes in place, since their identity and class matter to callers. */
  error<Thrown>(thrown: Thrown): Thrown {
    if (this.#empty) return thrown;
    const view = thrown instanceof ToolyardError ? this.of(thrown.extension ?? '') : this;
    maskError(thrown, view.#masker);
    return thrown;
  }

  get #empty(): boolean {
    const outer = this.#outer?.current();
    return this.#secrets.size === 0 && (!outer || outer.#empty);
  }

  get #masker(): MaskText {
    return (text, wordsToo) => this.#mask(text, wordsToo);
  }

  #changed(): void {
    this.#outer?.changed();
    this.#withInner = undefined;
    this.#index = undefined;
    this.#views.clear();
  }

  #mask(text: string, wordsToo: boolean): string {
    this.#index ??= new SecretIndex(this.#secrets.keys(), SHORTEST_SECRET);
    // The outer ones go first, or a caller could unmask one by choosing a piece of it as its own.
    const outer = this.#outer?.current();
    let masked = outer ? outer.#mask(text, wordsToo) : text;
    for (const secret of this.#index.within(masked)) {
      if (!WORD.test(secret)) masked = masked.replaceAll(secret, MASK);
      else if (wordsToo) masked = masked.replaceAll(new RegExp(`${secret}(?!\\w)`, 'g'), MASK);
    }
    return masked;
  }
}
