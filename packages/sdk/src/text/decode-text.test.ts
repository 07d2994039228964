import { expect, test } from 'vitest';
import { decodeText } from './decode-text.js';

const SAVES = {
  'utf-8': (text: string) => Buffer.from(text),
  'utf-16le': (text: string) => Buffer.from(text, 'utf16le'),
  'utf-16be': (text: string) => Buffer.from(text, 'utf16le').swap16(),
};

test.each(Object.entries(SAVES))('reads %s however short, marked or not', (encoding, save) => {
  for (const text of ['a', '{}', 'a: é', 'n: 日本語 😀 \uFFFD']) {
    for (const options of [{}, { fatal: true }, { fallback: 'windows-1252' }] as const) {
      expect(decodeText(save(text), options)).toEqual({ text, encoding, bom: false });
      expect(decodeText(save(`\uFEFF${text}`), options)).toEqual({ text, encoding, bom: true });
    }
  }
});

test('no bytes are no text', () => {
  expect(decodeText(new Uint8Array(), { fatal: true }).text).toBe('');
});

test('invalid UTF-8 is replaced, refused or read as Windows-1252, as asked', () => {
  const bytes = Uint8Array.of(0x35, 0x80, 0xe9);
  expect(decodeText(bytes).text).toBe('5\uFFFD\uFFFD');
  expect(() => decodeText(bytes, { fatal: true })).toThrow(TypeError);
  expect(decodeText(bytes, { fallback: 'windows-1252' })).toEqual({
    text: '5€é',
    encoding: 'windows-1252',
    bom: false,
  });
});

test('UTF-16 that is cut short is refused when invalid bytes are fatal', () => {
  const whole = SAVES['utf-16le']('\uFEFFa😀');
  for (const end of [-1, -2]) {
    expect(() => decodeText(whole.subarray(0, end), { fatal: true })).toThrow(TypeError);
  }
});
