import { isIP } from 'node:net';
import { ipv4Of } from './destination.js';

/** Who answers at an address. `special` is link-local, a cloud's metadata, multicast or reserved. */
export type AddressScope = 'public' | 'private' | 'loopback' | 'special';

type Range = readonly [base: string, bits: number, scope: AddressScope];

/** The first range that holds an address decides. */
const RANGES: readonly Range[] = [
  ['127.0.0.0', 8, 'loopback'],
  ['::1', 128, 'loopback'],
  // The metadata services of Alibaba, Azure, AWS and Google that are not link-local.
  ['100.100.100.200', 32, 'special'],
  ['168.63.129.16', 32, 'special'],
  ['fd00:ec2::', 32, 'special'],
  ['fd20:ce::254', 128, 'special'],
  ['0.0.0.0', 8, 'special'],
  ['169.254.0.0', 16, 'special'],
  ['192.0.0.0', 24, 'special'],
  ['224.0.0.0', 3, 'special'],
  ['10.0.0.0', 8, 'private'],
  ['100.64.0.0', 10, 'private'],
  ['172.16.0.0', 12, 'private'],
  ['192.168.0.0', 16, 'private'],
  ['198.18.0.0', 15, 'private'],
  ['0.0.0.0', 0, 'public'],
  ['fc00::', 7, 'private'],
  // Teredo and 6to4 lead to IPv4 addresses of any kind.
  ['2001::', 32, 'special'],
  ['2002::', 16, 'special'],
  ['2000::', 3, 'public'],
];

/** The scope of an address in canonical form. */
export function scopeOf(address: string): AddressScope {
  if (isInRange(address, '64:ff9b::', 96)) {
    // NAT64: on a network with IPv6 alone, every IPv4 server has such an address.
    const [high = '', low = ''] = address.split(':').slice(-2);
    return scopeOf(ipv4Of(high, low)) === 'public' ? 'public' : 'special';
  }
  return RANGES.find(([base, bits]) => isInRange(address, base, bits))?.[2] ?? 'special';
}

/** Whether two addresses in canonical form are of one family and share their first `bits`. */
export function isInRange(address: string, base: string, bits: number): boolean {
  const family = isIP(address);
  if (family === 0 || family !== isIP(base)) return false;
  const rest = BigInt((family === 4 ? 32 : 128) - bits);
  return numberOf(address) >> rest === numberOf(base) >> rest;
}

function numberOf(address: string): bigint {
  if (!address.includes(':')) {
    return address.split('.').reduce((sum, part) => (sum << 8n) + BigInt(part), 0n);
  }
  const [head = [], tail = []] = address
    .split('::')
    .map((half) => half.split(':').filter((group) => group !== ''));
  const groups = [...head, ...Array<string>(8 - head.length - tail.length).fill('0'), ...tail];
  return groups.reduce((sum, group) => (sum << 16n) + BigInt(`0x${group}`), 0n);
}

/** Whether a host means this machine by its spelling alone. */
export function isLoopbackHost(host: string): boolean {
  return isIP(host) ? scopeOf(host) === 'loopback' : /(^|\.)localhost$/.test(host);
}
