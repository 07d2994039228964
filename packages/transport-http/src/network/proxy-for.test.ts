import { expect, test } from 'vitest';
import { proxyFor } from './proxy-for.js';

function chosen(url: string, env: Record<string, string>): string | undefined {
  return proxyFor(new URL(url), { env, expand: () => '', conceal: () => undefined })?.uri;
}

test.each([
  ['*', 'https://a.example', true],
  ['other.example, A.example', 'https://a.example', true],
  ['.a.example', 'https://b.a.example', true],
  ['*.a.example', 'https://b.a.example', true],
  ['a.example', 'https://ba.example', false],
  ['a.example:443', 'https://a.example', true],
  ['a.example:8443', 'https://a.example', false],
  ['::1', 'https://[::1]:8443', true],
  ['[::1]:8443', 'https://[::1]:8443', true],
  ['192.0.2.0/25', 'https://192.0.2.127', true],
  ['192.0.2.0/25', 'https://192.0.2.128', false],
  ['192.0.2.0/25', 'https://a.example', false],
])('NO_PROXY=%s exempts %s: %s', (NO_PROXY, url, exempt) => {
  expect(chosen(url, { HTTPS_PROXY: 'proxy.example:3128', NO_PROXY })).toBe(
    exempt ? undefined : 'http://proxy.example:3128',
  );
});

test('each scheme has its variable, and then ALL_PROXY', () => {
  expect(chosen('http://a.example', { HTTPS_PROXY: 'http://s.example' })).toBeUndefined();
  const env = { https_proxy: 'http://s.example', ALL_PROXY: 'http://all.example' };
  expect(chosen('https://a.example', env)).toBe('http://s.example');
  expect(chosen('http://a.example', env)).toBe('http://all.example');
});

test('a proxy of another kind is refused by the name of its variable', () => {
  expect(() => chosen('https://a.example', { ALL_PROXY: 'socks5://s.example' })).toThrow(
    /^ALL_PROXY is not/,
  );
});
