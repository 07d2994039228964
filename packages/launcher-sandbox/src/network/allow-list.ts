import { isIP } from 'node:net';
import { isInRange, isLoopbackHost, scopeOf } from './address-scope.js';
import { authorityOf, type Destination } from './destination.js';
import { type HostRule, parseHostRule, ruleText } from './host-rule.js';

/** Names that nobody can register, so that only the user's own network gives them an address. */
const INTRANET_NAME = /^[^.]+$|\.(internal|local|localdomain|lan|corp|home|home\.arpa|test)$/;
const LONGEST_LINE = 400;

/** The addresses that `localhost` stands for. */
export const LOCALHOST: readonly string[] = ['127.0.0.1', '::1'];

/** What one sandbox may connect to. It looks nothing up. */
export class AllowList {
  readonly #rules: readonly HostRule[];

  /** Throws `CONFIG_INVALID` for a malformed item. */
  constructor(items: readonly string[]) {
    this.#rules = items.map(parseHostRule);
  }

  /** Whether the host may be asked for at all. A name's addresses are still to be checked. */
  allows({ host, port }: Destination): boolean {
    if (isIP(host)) return this.#listsAddress(host, port);
    if (host === 'localhost') return LOCALHOST.some((it) => this.#listsAddress(it, port));
    return this.#rulesFor(port).some((rule) =>
      rule.kind === 'subdomains' ? host.endsWith(`.${rule.host}`) : host === rule.host,
    );
  }

  /**
   * Whether an allowed name may lead to this address. Whoever owns a name chooses its address, so one
   * that is not public must be listed too. `ownAddresses` are those of this machine.
   */
  allowsAddress({ host, port }: Destination, address: string, ownAddresses: string[]): boolean {
    if (this.#listsAddress(address, port)) return true;
    if (isLoopbackHost(host)) return host.endsWith('.localhost') && LOCALHOST.includes(address);
    if (ownAddresses.includes(address)) return false;
    const scope = scopeOf(address);
    return scope === 'public' || (scope === 'private' && INTRANET_NAME.test(host));
  }

  /** The addresses and ports of this machine's loopback interface that are listed. */
  loopback(): Destination[] {
    return this.#rules.flatMap(({ host, port }) => {
      if (port === undefined || !isLoopbackHost(host)) return [];
      return (isIP(host) ? [host] : LOCALHOST)
        .map((address) => ({ host: address, port }))
        .filter((destination) => this.allows(destination));
    });
  }

  /** The line of a config that allows this as well. */
  lineWith({ host, port }: Destination): string {
    const isWeb = (port === 80 || port === 443) && !isLoopbackHost(host);
    const hasPorts = this.#rules.some((rule) => rule.host === host);
    const listed = this.#rules.map((rule) => `"${ruleText(rule)}", `).join('');
    const added = authorityOf(host, isWeb && !hasPorts ? undefined : port);
    return `network: [${listed.length > LONGEST_LINE ? '..., ' : listed}"${added}"]`;
  }

  #rulesFor(port: number): HostRule[] {
    return this.#rules.filter((rule) => rule.port === undefined || rule.port === port);
  }

  #listsAddress(address: string, port: number): boolean {
    // Linux takes the unspecified address for this machine.
    const isHere = isLoopbackHost(address) || address === '0.0.0.0' || address === '::';
    return this.#rulesFor(port).some((rule) =>
      rule.kind === 'addresses'
        ? isInRange(address, rule.host, rule.bits) && !(isHere && rule.port === undefined)
        : rule.kind === 'name' && rule.host === 'localhost' && LOCALHOST.includes(address),
    );
  }
}
