import { expect, onTestFinished, test, vi } from 'vitest';
import { CookieJar } from './cookie-jar.js';

const HERE = 'https://mcp.example.com/v1/mcp';

function sentAfter(headers: readonly string[], to = HERE, from = HERE) {
  const jar = new CookieJar();
  for (const header of headers) jar.set(header, new URL(from));
  return jar.header(new URL(to), null);
}

test.for([
  [['a=1; Secure; HttpOnly; SameSite=None', 'b="x y=="; Domain=.example.com'], 'a=1; b="x y=="'],
  [['a=1', 'a=2'], 'a=2'],
  [['a=1; Path=/', 'a=2; Path=/v1/mcp', 'b=3; Path=/v2', 'c=4; Path=/v1/m'], 'a=2; a=1'],
  [['a=1', 'b=2', 'a=; Max-Age=0', 'b=; Expires=Thu, 01 Jan 1970 00:00:00 GMT'], ''],
  [['a=1; Expires=Wed, 01 Jan 2200 00:00:00 GMT', 'b=2; Expires=soon; Path=x'], 'a=1; b=2'],
  [['a=1; Domain=example.org', 'no pair', '', 'b=\u0001', 'c=€', `d=${'x'.repeat(5000)}`], ''],
] as const)('cookies %# are sent back by the rules of HTTP', ([headers, sent]) => {
  expect(sentAfter(headers)).toBe(sent);
});

test.for([
  'http://mcp.example.com/v1/mcp',
  'https://mcp.example.com:8443/v1/mcp',
  'https://id.example.com/v1/mcp',
])('%s is another origin, whatever Domain says', (other) => {
  expect(sentAfter(['a=1; Domain=example.com; Path=/'], other)).toBe('');
});

test('without TLS a Secure cookie is kept only on loopback', () => {
  const sent = (url: string) => sentAfter(['a=1; Secure'], url, url);
  expect([sent('http://mcp.example.com/'), sent('http://127.0.0.1:81/')]).toEqual(['', 'a=1']);
});

test('Max-Age counts from when the cookie was set, and a configured cookie wins', () => {
  vi.useFakeTimers({ toFake: ['Date'] });
  onTestFinished(() => void vi.useRealTimers());
  const [jar, url] = [new CookieJar(), new URL(HERE)];
  for (const header of ['lane=1; Max-Age=60', 'key=theirs']) jar.set(header, url);
  vi.advanceTimersByTime(40_000);
  expect(jar.header(url, 'key=mine;')).toBe('key=mine; lane=1');
  vi.advanceTimersByTime(40_000);
  expect(jar.header(url, 'key=mine')).toBe('key=mine');
});

test('the oldest make room', () => {
  const many = (value: string) => Array.from({ length: 200 }, (_, at) => `c${at}=${value}`);
  expect(sentAfter(many('1'))).toBe(many('1').slice(-50).join('; '));
  expect(sentAfter(many('x'.repeat(4000))).match(/c\d+/g)).toEqual(['c197', 'c198', 'c199']);
});
