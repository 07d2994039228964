import { isLegalName, prefixedName, prefixesOf } from './public-name.js';

/** Hands out the public names of one list. Extensions must ask in config order. */
export class NameTable {
  readonly #prefixes: readonly string[];
  readonly #holders = new Map<string, string>();

  /** Give every extension, listed or not: a bare name may shadow none of them. */
  constructor(
    all: readonly { key: string }[],
    private readonly events: { warn(message: string, extension: string): void },
  ) {
    this.#prefixes = all.flatMap(({ key }) => prefixesOf(key));
  }

  /** The item's public name, or `undefined` in the rare case that its hash is taken. */
  claim(owner: { key: string; name: string }, original: string, bare: boolean): string | undefined {
    const obstacle = bare ? this.#obstacleTo(original) : undefined;
    const name = bare && !obstacle ? original : prefixedName(owner.key, original);
    const holder = this.#holders.get(name);
    if (holder !== undefined) {
      this.events.warn(
        `"${original}" of "${owner.name}" is set aside: "${holder}" has the name "${name}". Rename one of the extensions.`,
        owner.name,
      );
      return undefined;
    }
    if (obstacle) {
      this.events.warn(
        `"${original}" of "${owner.name}" is offered as "${name}", because ${obstacle}.`,
        owner.name,
      );
    }
    this.#holders.set(name, owner.name);
    return name;
  }

  #obstacleTo(bare: string): string | undefined {
    if (!isLegalName(bare)) return 'model APIs do not accept that name';
    const holder = this.#holders.get(bare);
    if (holder !== undefined) return `"${holder}" comes earlier and has the bare name`;
    const shadows = bare.includes('__') && this.#prefixes.some((prefix) => bare.startsWith(prefix));
    return shadows ? 'the bare name begins with the prefix of an extension' : undefined;
  }
}
