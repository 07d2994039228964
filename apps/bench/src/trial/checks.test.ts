import { expect, test } from 'vitest';
import { fixtureTools } from '../servers/fixture.js';
import { checkList, checkText } from './checks.js';

test('a list must have each tool once, under any prefix', () => {
  const fleet = { servers: 2, tools: 5 };
  const tools = [0, 1].flatMap((server) => fixtureTools(server, 5));
  expect(() =>
    checkList(Object.fromEntries(tools.map(({ name }) => [`x_${name}`, {}])), fleet),
  ).not.toThrow();
  expect(() => checkList([...tools.slice(1), ...tools.slice(-1)], fleet)).toThrow('lacks 1 of 10');
  expect(() => checkList([...tools, ...tools], fleet)).toThrow('listed 20 tools');
});

test("another call's text, or an error with the right text, is a wrong result", () => {
  const content = [{ type: 'text', text: 'call 1' }];
  expect(() => checkText({ content }, 'call 1')).not.toThrow();
  expect(() => checkText({ content }, 'call 2')).toThrow('wrong result: call 1');
  expect(() => checkText({ content, isError: true }, 'call 1')).toThrow('wrong result');
});
