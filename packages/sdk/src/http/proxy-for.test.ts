import { expect, test } from 'vitest';
import { proxyFor } from './proxy-for.js';

function chosen(url: string, environment: Record<string, string>): string | undefined {
  return proxyFor(new URL(url), { environment })?.origin;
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
  expect(() => chosen('https://a.example', { ALL_PROXY: 'socks4://s.example' })).toThrow(
    /^ALL_PROXY is not/,
  );
});

test('the lower-case name wins, unless it is empty', () => {
  const HTTP_PROXY = 'http://upper.example';
  expect(chosen('http://a.example', { HTTP_PROXY, http_proxy: 'lower.example' })).toBe(
    'http://lower.example',
  );
  expect(chosen('http://a.example', { HTTP_PROXY, http_proxy: '' })).toBe(HTTP_PROXY);
});

test.each(['localhost', '127.0.0.2', '[::1]'])('%s is proxied only on request', (host) => {
  const environment = { ALL_PROXY: 'proxy.example' };
  const url = new URL(`http://${host}`);
  expect(proxyFor(url, { environment })).toBeUndefined();
  expect(proxyFor(url, { environment, proxyLoopback: true })?.host).toBe('proxy.example');
});
