import { expect, test } from 'vitest';
import { isKnownContent } from './known-content.js';

test.each([
  { type: 'text', text: '' },
  { type: 'image', data: 'AA==', mimeType: 'image/png' },
  { type: 'audio', data: 'AA==', mimeType: 'audio/wav' },
  { type: 'resource', resource: { uri: 'file:///a' } },
  { type: 'resource_link', uri: 'file:///a', name: 'a' },
])('$type is known only with every member that it requires', (part) => {
  expect(isKnownContent(part)).toBe(true);
  for (const member of Object.keys(part)) {
    expect(isKnownContent({ ...part, [member]: 7 })).toBe(false);
  }
});

test('a later kind is not known, whatever its members', () => {
  expect(isKnownContent({ type: 'video', text: 'a', uri: 'file:///a', name: 'a' })).toBe(false);
});
