import { isIP } from 'node:net';
import { ToolyardError } from '@toolyard/core';
import { isLoopbackHost } from './address-scope.js';
import { authorityOf, canonicalHost, portOf, splitPort } from './destination.js';

/** One item of `network`. Without a `port` it allows every port. */
export type HostRule = { host: string; port: number | undefined } & (
  | { kind: 'name' | 'subdomains' }
  | { kind: 'addresses'; bits: number }
);

const FORMS = 'Write it like api.example.com, "*.example.com", localhost:8080 or 10.0.0.0/24.';

/** Reads the item at `index` of `network`, or throws `CONFIG_INVALID` with the fix. */
export function parseHostRule(item: string, index: number): HostRule {
  const rule = read(item.trim());
  if (typeof rule !== 'string') return rule;
  // The item is not quoted, since a URL may hold a password or a token.
  throw new ToolyardError('CONFIG_INVALID', `sandbox.network[${index}] ${rule}`);
}

/** The rule as a config has it. */
export function ruleText(rule: HostRule): string {
  if (rule.kind === 'addresses' && rule.bits < widthOf(rule.host)) {
    return `${rule.host}/${rule.bits}`;
  }
  return authorityOf(rule.kind === 'subdomains' ? `*.${rule.host}` : rule.host, rule.port);
}

function widthOf(address: string): number {
  return isIP(address) === 4 ? 32 : 128;
}

/** The rule, or what is wrong with the text. */
function read(text: string): HostRule | string {
  if (/^\*(:\d+)?$/.test(text)) return 'stands for every host. For that, write `network: true`.';
  if (/[\s,]/.test(text)) return 'holds a space or a comma. Give each host an item of its own.';
  const [, base = '', bits] = /^(.*)\/(\d{1,3})$/.exec(text) ?? [];
  if (isIP(base)) return readRange(base, Number(bits));
  if (/[/@?#]/.test(text)) return `is a URL, not a host. ${hostInstead(text)}`;

  const [written, writtenPort] = splitPort(text);
  const port = writtenPort === undefined ? undefined : portOf(writtenPort);
  if (writtenPort !== undefined && port === undefined) {
    return 'has no valid port. Give one from 1 to 65535, or leave it out to allow every port.';
  }
  const name = written.replace(/^\*\./, '');
  if (/^\.|\*/.test(name))
    return 'is not a pattern. For all names under one, write "*.example.com".';
  const host = canonicalHost(name);
  // The URL parser makes an address even of "8080" and "10.1".
  const isOddAddress =
    host && isIP(host) && (name !== written || !isIP(name.replace(/^\[|]$/g, '')));
  if (!host || isOddAddress) return `is not a host. ${FORMS}`;
  if (host === '0.0.0.0' || host === '::') {
    return `is an address to listen on. For this machine, write localhost:${port ?? 8080}.`;
  }
  const rule: HostRule = isIP(host)
    ? { kind: 'addresses', host, port, bits: widthOf(host) }
    : { kind: name === written ? 'name' : 'subdomains', host, port };
  if (port === undefined && isLoopbackHost(host)) {
    const example = JSON.stringify(ruleText({ ...rule, port: 8080 }));
    return `would open every service of this machine. Give the port, as in ${example}.`;
  }
  return rule;
}

function readRange(base: string, bits: number): HostRule | string {
  const host = canonicalHost(base);
  if (!host || bits > widthOf(host)) return `is not a range of addresses. ${FORMS}`;
  if (bits === 0) return 'stands for every host. For that, write `network: true`.';
  if (isLoopbackHost(host)) return 'is this machine. Give each port, as in localhost:8080.';
  return { kind: 'addresses', host, port: undefined, bits };
}

function hostInstead(text: string): string {
  const address = text.includes('://') ? text : `https://${text}`;
  if (!URL.canParse(address)) return FORMS;
  const { host, protocol } = new URL(address);
  const rule = [host, `${host}:${protocol.endsWith('s:') ? 443 : 80}`]
    .map(read)
    .find((it) => typeof it !== 'string');
  return rule ? `Write ${JSON.stringify(ruleText(rule))}.` : FORMS;
}
