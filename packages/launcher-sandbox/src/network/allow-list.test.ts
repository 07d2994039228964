import { expect, test } from 'vitest';
import { AllowList } from './allow-list.js';
import { type Destination, parseDestination } from './destination.js';

function at(text: string): Destination {
  const destination = parseDestination(text, 443);
  if (!destination) throw new Error(`${text} is no destination`);
  return destination;
}

test.for([
  ['api.example.com', 'api.example.com:22 API.Example.COM.', 'example.com x.api.example.com'],
  ['API.example.com.:443', 'api.example.com', 'api.example.com:80 api.example.com.test'],
  ['*.example.com', 'a.example.com a.b.example.com:80', 'example.com badexample.com'],
  ['bücher.example', 'xn--bcher-kva.example BÜCHER.example', 'bucher.example'],
  ['*.xn--bcher-kva.example:80', 'a.bücher.example:80', 'a.bücher.example'],
  ['192.0.2.7', '192.0.2.7 [::ffff:192.0.2.7]:80 0xc0000207', '192.0.2.70'],
  ['2001:DB8:0::1', '[2001:db8::1]:80', '[2001:db8::2]'],
  ['[2001:db8::1]:443', '[2001:db8:0:0::1]', '[2001:db8::1]:80'],
  ['10.1.0.0/16', '10.1.255.3', '10.2.0.1 a.example.com'],
  ['fd12::/16', '[fd12:1::2]', '[fd13::1]'],
  ['localhost:81', 'LOCALHOST.:81 127.0.0.1:81 [::1]:81', 'localhost:82 127.0.0.2:81 0.0.0.0:81'],
  ['127.0.0.1:81', 'localhost:81 127.1:81', '[::1]:81 a.localhost:81'],
  ['0.0.0.0/1', '10.0.0.1', '127.0.0.1 localhost 0.0.0.0'],
] as const)('%s allows %s', ([item, allowed, refused]) => {
  const list = new AllowList([item]);
  const passing = (texts: string) => texts.split(' ').filter((text) => list.allows(at(text)));
  expect(passing(`${allowed} ${refused}`).join(' ')).toBe(allowed);
});

test.for([
  [
    'https://me:sesame@api.example.com/v1?key=sesame',
    'is a URL, not a host. Write "api.example.com".',
  ],
  ['http://localhost/sesame', 'Write "localhost:80".'],
  ['https://*.example.com:8443', 'Write "*.example.com:8443".'],
  ['api.example.com/sesame', 'Write "api.example.com".'],
  ['*', '`network: true`'],
  ['0.0.0.0/0', '`network: true`'],
  ['a.example.com, b.example.com', 'an item of its own'],
  ['.example.com', '"*.example.com"'],
  ['api-*.example.com', '"*.example.com"'],
  ['example.com:*', 'leave it out to allow every port'],
  ['example.com:65536', 'from 1 to 65535'],
  ['localhost', '"localhost:8080"'],
  ['::1', '"[::1]:8080"'],
  ['127.0.0.0/8', 'Give each port'],
  ['0.0.0.0:3000', 'write localhost:3000'],
  ['10.0.0.0/33', 'not a range'],
  ['8080', 'is not a host'],
  ['*.10.0.0.1', 'is not a host'],
  ['a..example.com', 'is not a host'],
  ['', 'is not a host'],
] as const)('%j is refused with the fix', ([item, fix]) => {
  const make = () => new AllowList(['example.com', item]);
  expect(make).toThrow(expect.objectContaining({ code: 'CONFIG_INVALID' }));
  expect(make).toThrow(/^(?!.*sesame)sandbox\.network\[1\] /);
  expect(make).toThrow(fix);
});

test.for([
  'a\u001b[2J.example:1',
  'a b:1',
  'a@b:1',
  'a%2eb:1',
  `${'a.'.repeat(200)}b:1`,
  'a:0',
  'a',
])('a request for %j names no destination', (text) =>
  expect(parseDestination(text)).toBeUndefined(),
);

const PUBLIC = '192.0.2.7 172.32.0.1 2001:db8::1 64:ff9b::c000:207';
const PRIVATE = '10.0.0.5 172.31.0.1 192.168.1.1 100.64.0.1 fd12::1';
const LOOPBACK = '127.0.0.1 ::1';
const OTHERS = `127.0.0.2 0.0.0.0 :: 169.254.1.1 fe80::1 224.0.0.1 ff02::1 fd00:ec2::1 ::ffff:10.9.9.9
  64:ff9b::7f00:1 64:ff9b:: 2002:a00:1::1 192.0.2.200`;

test.for([
  ['api.example.com', [], PUBLIC],
  ['api.example.com:443', [], PUBLIC],
  ['api.example.com', ['10.0.0.5:443', '192.168.1.1:80'], `${PUBLIC} 10.0.0.5`],
  ['api.example.com', ['172.16.0.0/12', '169.254.1.1'], `${PUBLIC} 172.31.0.1 169.254.1.1`],
  ['api.example.com', ['localhost:443'], `${PUBLIC} ${LOOPBACK}`],
  ['wiki.internal', [], `${PUBLIC} ${PRIVATE} 10.9.9.9`],
  ['wiki', [], `${PUBLIC} ${PRIVATE} 10.9.9.9`],
  ['app.localhost:443', [], LOOPBACK],
] as const)('%s, beside %j, may lead to %s', ([name, others, expected]) => {
  const list = new AllowList([name, ...others]);
  const addresses = [PUBLIC, PRIVATE, LOOPBACK, OTHERS].join(' ').split(/\s+/);
  const allowed = addresses
    .map((address) => at(address).host)
    .filter((address) => list.allowsAddress(at(name), address, ['192.0.2.200']));
  expect(allowed.join(' ')).toBe(expected);
});

test.for([
  ['b.example.com', '"b.example.com"'],
  ['b.example.com:5432', '"b.example.com:5432"'],
  ['db.example.com', '"db.example.com:443"'],
  ['localhost:80', '"localhost:80"'],
  ['[2001:db8::1]', '"[2001:db8::1]"'],
] as const)('the line for %s is one that allows it', ([refused, item]) => {
  const line = new AllowList(['*.a.example', 'db.example.com:5432']).lineWith(at(refused));
  expect(line).toBe(`network: ["*.a.example", "db.example.com:5432", ${item}]`);
  expect(new AllowList(JSON.parse(line.replace('network: ', ''))).allows(at(refused))).toBe(true);
});

test('a long list is left out of the line', () => {
  const list = new AllowList(Array.from({ length: 99 }, (_, index) => `h${index}.example.com`));
  expect(list.lineWith(at('example.com'))).toBe('network: [..., "example.com"]');
});
