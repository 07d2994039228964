import fc from 'fast-check';
import { expect, test } from 'vitest';
import { tomlEditor } from './toml-editor.js';

const FILE = `# Mine
model = 'o3'   # literal
big = 1_000

[mcp_servers.docs]  # the docs
command = "npx"
args = [
  "-y", # no question
  "docs",
]

[mcp_servers.docs.env]
KEY = "k"

# Work
[projects."/work"]
trust.level = "trusted"
limits = { a = 1, b = 0x10 }
`;

// biome-ignore lint/suspicious/noExplicitAny: each case reaches into the data of its own file
function edited(text: string, change: (data: any) => unknown): string {
  const data = tomlEditor.read(text);
  change(data);
  const result = tomlEditor.write(text, data);
  expect(tomlEditor.read(result)).toEqual(data);
  return result;
}

test('a changed value is the only change', () => {
  const result = edited(FILE, ({ mcp_servers: { docs } }) => docs.args.splice(1, 1, 'C:\\docs'));
  expect(result).toBe(FILE.replace('"docs",', '"C:\\\\docs",'));
});

test('a new entry follows its siblings, and removing it gives the file back', () => {
  const entry = { command: 'a', env: { K: 'v' } };
  const added = edited(FILE, (data) => Object.assign(data.mcp_servers, { 'my own': entry }));
  const tables = '[mcp_servers."my own"]\ncommand = "a"\n\n[mcp_servers."my own".env]\nK = "v"\n\n';
  expect(added).toBe(FILE.replace('# Work', `${tables}# Work`));
  expect(edited(added, (data) => delete data.mcp_servers['my own'])).toBe(FILE);
});

test('a new field goes into its table, be that inline, dotted or the root', () => {
  const result = edited(FILE, (data) => {
    data.mcp_servers.docs.enabled = false;
    data.projects['/work'].trust.by = 'me';
    data.projects['/work'].limits.c = 3;
    data.top = true;
  });
  expect(result).toBe(
    FILE.replace('1_000\n', '1_000\ntop = true\n')
      .replace('\n]\n', '\n]\nenabled = false\n')
      .replace('0x10 }\n', '0x10, c = 3 }\ntrust.by = "me"\n'),
  );
});

test('comments outlive what is removed or replaced', () => {
  for (const result of [
    edited(FILE, (data) => delete data.mcp_servers.docs),
    edited(FILE, (data) => data.mcp_servers.docs.args.push('more')),
  ]) {
    expect(result.match(/#.*/g)).toEqual(FILE.match(/#.*/g));
  }
});

test('text that is not TOML is not read', () => {
  expect(tomlEditor.read('a = ')).toBeUndefined();
});

test('any layout can be made to say any data', () => {
  const key = fc.constantFrom('a', 'b', 'c d');
  const { table } = fc.letrec((tie) => ({
    table: fc.dictionary(key, tie('value'), { noNullPrototype: true }),
    value: fc.oneof(
      { maxDepth: 3 },
      fc.oneof(fc.string({ unit: 'binary', maxLength: 3 }), fc.integer(), fc.boolean()),
      tie('table'),
      fc.array(tie('value'), { maxLength: 2 }),
    ),
  }));
  const layout = fc.constantFrom(
    '',
    'a.a.a = 1\na.b = 2 # c',
    'a = { a.a = 1, b = { a = [1, { a = 2 }] } }\n',
    '[a.a.a]\na = 1\n[b]\n[a.b]\nb.a = 1\n',
    '[[a]]\na = 1\n[a.b]\na = 1\n[[a]]\n[b.a]\n',
  );
  fc.assert(
    fc.property(layout, table, table, (text, one, two) => {
      const between = tomlEditor.write(text, one);
      expect(tomlEditor.read(between)).toEqual(one);
      expect(tomlEditor.read(tomlEditor.write(between, two))).toEqual(two);
    }),
    { seed: 1, numRuns: 200 },
  );
});
