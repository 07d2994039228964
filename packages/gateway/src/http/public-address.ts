import { audiencesOf, isWebAddress, withoutEndSlash } from '../oidc/oidc-options.js';
import type { GatewaySettings } from '../options.js';

/** Where the gateway is reached from outside. No request has a say, since anybody can write a `Host`. */
export class PublicAddress {
  /** The origin at which it listens, if that is on loopback. */
  loopback: string | undefined;

  constructor(private readonly settings: () => GatewaySettings) {}

  /** What its paths are added to. */
  get base(): string | undefined {
    return configuredBase(this.settings()) ?? this.loopback;
  }

  /** Its name in OAuth, which clients check against the URL that they were given. */
  get resource(): string {
    const { base } = this;
    const { oidc } = this.settings();
    const audiences = oidc ? audiencesOf(oidc).filter(isWebAddress) : [];
    return audiences.find((audience) => baseOf(audience) === base) ?? `${base}/mcp`;
  }
}

/** The address that the settings give, if they do. */
export function configuredBase({ publicUrl, oidc }: GatewaySettings): string | undefined {
  const address = publicUrl ?? (oidc && audiencesOf(oidc).find(isWebAddress));
  return address === undefined ? undefined : baseOf(address);
}

function baseOf(address: string): string {
  return withoutEndSlash(new URL(address).href).replace(/(?<!\/)\/mcp$/, '');
}
