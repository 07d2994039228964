import { expect, test } from 'vitest';
import { contentPolicy } from './content-policy.js';

const PAGE = 'http://127.0.0.1:4100';
const closed = contentPolicy(undefined, PAGE).header;

test('allows no address unless it is declared', () => {
  expect(closed).toMatch(/^default-src 'none'; .*connect-src 'none'; frame-src 'none'/);
  expect(closed).not.toMatch(/'self'|eval/);
});

test.for([
  'https://api.example.com',
  'wss://live.example.com:8443/feed/',
  'https://*.example.com',
  'cdn.example.com',
  'http://localhost:4101',
])('allows %s for what it is declared for', (source) => {
  expect(contentPolicy({ connectDomains: [source] }, PAGE)).toMatchObject({
    refusals: [],
    header: closed.replace("connect-src 'none'", `connect-src ${source}`),
  });
});

test.for([
  'https://example.com; script-src *',
  'https://example.com https://example.org',
  'https://example.com/a,b',
  'https://example.com\n',
  "'self'",
  "'unsafe-eval'",
  '*',
  'http:',
  'http://*:4100',
  PAGE,
  'ws://LOCALHOST:04100/path',
  'localhost:*',
  'http://*.0.0.1:4100',
  `https://${'a'.repeat(200)}.example`,
  7,
  null,
])('refuses %j in any list, and says so', (source) => {
  for (const list of ['connect', 'resource', 'frame', 'baseUri']) {
    const { header, refusals } = contentPolicy({ [`${list}Domains`]: [source] }, PAGE);
    expect(header).toBe(closed);
    expect(refusals).toEqual([expect.stringContaining(`in ${list}Domains`)]);
  }
});

test('knows its own address on the default port', () => {
  const declared = { connectDomains: ['http://localhost'] };
  expect(contentPolicy(declared, 'http://127.0.0.1').domains.connectDomains).toEqual([]);
});

test('takes only the first 32 of a list', () => {
  const resourceDomains = Array.from({ length: 40 }, (_, n) => `https://n${n}.example.com`);
  const { domains, refusals } = contentPolicy({ resourceDomains }, PAGE);
  expect(domains.resourceDomains).toEqual(resourceDomains.slice(0, 32));
  expect(refusals).toHaveLength(1);
});
