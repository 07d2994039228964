import { expect, test } from 'vitest';
import { MemberEditor } from './member-editor.js';

const FILES = {
  'a.json': `// top
{
  "s": {
    // about a
    "a": {
      "n": 1.10, // in a
      "on": true
    }, // after a

    /* about b */
    "b": { "n": 2 } // after b
  }
}
`,
  'a.yaml': `# top
s:
  # about a
  a:
    n: 1.10 # in a
    on: true # after a

  # about b
  b: { n: 2 } # after b
other: 007
`,
  'a.toml': `# top
x = 1

# about a
[s.a]
n = 1.10 # in a

# about b
[s.b]
n = 2 # after b

[s.a.env]
on = true # after a
`,
};
const comments = (text: string) => text.match(/top|(?:about|in|after) [ab]/g)?.sort();

test.for(Object.entries(FILES))('a member of %s leaves and returns with its comments', (row) => {
  const [file, text] = row;
  const editor = new MemberEditor(file);
  for (const names of [['a'], ['b'], ['a', 'b'], ['b', 'a']]) {
    const cut = names.reduce((rest, name) => editor.cut(rest, ['s', name]), text);
    expect(comments(cut)).toEqual(comments(text)?.filter((it) => !names.includes(it.slice(-1))));
    expect(cut).not.toMatch(/,\s*(?:\/\/.*\s*)*\}/);
    const back = names.reduce((rest, name) => editor.copy(rest, ['s', name], text), cut);
    expect(editor.get(back)).toEqual(editor.get(text));
    expect(comments(back)).toEqual(comments(text));
    expect(back).toContain('1.10');
  }
});

test('a member on a shared line is moved too', () => {
  const editor = new MemberEditor('a.json');
  const text = '{"s":{"a":{"n":1},"b":2}}';
  const cut = editor.cut(text, ['s', 'a']);
  expect(cut).toBe('{"s":{"b":2}}');
  expect(JSON.parse(editor.copy(cut, ['s', 'a'], text))).toEqual(JSON.parse(text));
});

test('a change that would reach another member is refused', () => {
  const twice = '{ "s": { "a": 1 }, "s": { "a": 2 } }';
  expect(() => new MemberEditor('a.json').cut(twice, ['s', 'a'])).toThrow('by itself');
});

test('a change is replayed only where it gives the wanted data', () => {
  const editor = new MemberEditor('a.toml');
  const [before, after] = ['a = 1\nb = 1\nc = 1\n', 'a = 1\nb = 1\nc = 2 # two\n'];
  const text = before.replace('a = 1', 'a = 9');
  expect(editor.replay(text, before, after, 'c = 2\nb = 1\na = 9')).toBe(after.replace('1', '9'));
  expect(editor.replay(text, before, after, after)).toBeUndefined();
});
