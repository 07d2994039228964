import { expect, test } from 'vitest';
import { structuredText } from './structured-text.js';

test.for([
  ['a text', (text: string) => ({ type: 'text', text })],
  ['a resource', (text: string) => ({ type: 'resource', resource: { uri: 'a://b', text } })],
] as const)('what %s says is written again only if it is short', ([, partOf]) => {
  const jsonFor = (body: string) =>
    structuredText({ content: [partOf(body)], structuredContent: { path: 'a', body } })?.json;
  expect(jsonFor('line')).toBe('{"path":"a","body":"line"}');
  expect(jsonFor('line\n'.repeat(40))).toBe('{"path":"a","body":"[the data of a part above]"}');
});
