import { extensionKey, publicName } from '@toolyard/core';

/** A tool or prompt, by its names. */
export interface Subject {
  extension: string;
  originalName: string;
  /** The public name. */
  name: string;
}

/** `namespace`, `namespace__tool` or a public name, in which `*` stands for any characters. */
export class Pattern {
  readonly #whole: string;
  readonly #namespace: string;
  readonly #tool: string | undefined;

  /**
   * A pattern that `restricts` also matches the tidied names that a list shows, as `a_b` for `a.b`.
   * One that allows does not, since several names may be tidied into the same.
   */
  constructor(
    text: string,
    private readonly restricts: boolean,
  ) {
    const split = text.indexOf('__');
    const namespace = split < 0 ? text : text.slice(0, split);
    this.#whole = text;
    this.#namespace = namespace;
    this.#tool = split < 0 ? undefined : text.slice(split + 2);
  }

  /** Whether it names this tool or prompt. */
  matches({ extension, originalName, name }: Subject): boolean {
    if (this.covers(extension)) return true;
    if (this.#tool === undefined) return fits(this.#whole, name);
    if (this.restricts && fits(this.#whole, name)) return true;
    // The extension's own name may hold the separator.
    const own = `${extension}__`;
    if (this.#whole.startsWith(own) && fits(this.#whole.slice(own.length), originalName))
      return true;
    // The two halves are matched apart, so that `a__*` gives nothing of an extension named `a__b`.
    return name === this.#whole || (this.touches(extension) && fits(this.#tool, originalName));
  }

  /** Whether it names all that the extension has. */
  covers(extension: string): boolean {
    if (this.#whole === extension || this.#whole === `${extension}__*`) return true;
    return (this.#tool === undefined || this.#tool === '*') && this.touches(extension);
  }

  /** Whether its namespace is the extension's. */
  touches(extension: string): boolean {
    const keys = [extensionKey(extension)];
    if (this.restricts) keys.push(...publicName(extension, 'tool').split('__', 1));
    if (!this.#namespace.includes('*')) return keys.includes(extensionKey(this.#namespace));
    return [...keys, extension.toLowerCase()].some((it) => fits(this.#namespace.toLowerCase(), it));
  }
}

/** Wildcard matching with no backtracking, since servers choose the names. */
function fits(pattern: string, text: string): boolean {
  const [first = '', ...rest] = pattern.split('*');
  const last = rest.pop();
  if (last === undefined) return text === first;
  if (!text.startsWith(first)) return false;
  let from = first.length;
  for (const piece of rest) {
    const at = text.indexOf(piece, from);
    if (at < 0) return false;
    from = at + piece.length;
  }
  return text.length - last.length >= from && text.endsWith(last);
}
