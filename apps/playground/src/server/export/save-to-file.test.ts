import { chmodSync, lstatSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { runFile, runText } from '../../../test/running-set.js';

const ONE = 'extensions:\n  db:\n    cmd: run\n';

/** Saves, checks that the file runs as the set does, and gives its text. */
async function save({ exporter, file, secrets, running }): Promise<string> {
  await exporter.saveTo(file, true);
  expect((await runFile(file, secrets)).running()).toEqual(running());
  return readFileSync(file, 'utf8');
}

test('leaves the YAML lines that no change touches as they were written', async () => {
  const written = `extensions:
  db:
    cmd: run     # aligned
    timeout: 30  # comments
    description: >
      Wrapped
      by hand.
    cwd: here
    args: [
      one,  # first
      two
    ]
guards: {env: true}
# The end
`;
  const yard = await runText(written);
  await yard.entries.save({ ...yard.entries.show('db'), cwd: 'there' }, { replacing: 'db' });
  expect(await save(yard)).toBe(written.replace('here', 'there'));
});

const YAML = `extensions:
  # 1
  a: # 2
    cmd: run # 3
    args:
      - x # 4
      # 5
      - y # 6
    envs:
      # 7
      MODE: fast # 8

  # 9
  b: {cmd: run} # 10
  # 11
  c:
    cmd: run
    # 12
# 13
`;
const JSONC = `{
  "extensions": {
    // 1
    "a": { // 2
      "cmd": "run", // 3
      "args": ["x", /* 4 */ "y" /* 5 */], // 6
      "envs": {
        // 7
        "MODE": "fast" // 8
      }
    }, // 9
    "b": { "cmd": "run" } /* 10, */, // 11
    "c": { "cmd": "run", }, // 12
  } // 13
}
`;

test.each(
  [YAML, JSONC].flatMap((text) =>
    ['', 'a', 'b', 'c', 'bc', 'abc'].map((gone) => [gone, text[0] === '{' ? 'JSON' : 'YAML', text]),
  ),
)('loses no comment when "%s" and some values go from %s', async (gone, _, text) => {
  const yard = await runText(text);
  await yard.entries.save({ name: 'a', cmd: 'run', args: ['x'] }, { replacing: 'a' });
  for (const name of gone) await yard.entries.remove(name);
  expect((await save(yard)).match(/\d+/g)).toEqual(text.match(/\d+/g));
  await yard.entries.save({ name: 'new', cmd: 'run' });
  expect((await save(yard)).match(/\d+/g)).toEqual(text.match(/\d+/g));
});

test('saves two entries that have swapped their names', async () => {
  const yard = await runText('extensions:\n  a: {cmd: one} # first\n  b: {cmd: two}\n');
  for (const [from, name] of ['ac', 'ba', 'cb']) {
    await yard.entries.save({ ...yard.entries.show(from), name }, { replacing: from });
  }
  expect(await save(yard)).toBe('extensions:\n  b: {cmd: one} # first\n  a: {cmd: two}\n');
});

test('keeps unknown keys when the arguments were written in the command', async () => {
  const yard = await runText('extensions:\n  db:\n    command: npx -y db\n    x-owner: ann\n');
  await yard.entries.save({ ...yard.entries.show('db'), cmd: 'pnpx' }, { replacing: 'db' });
  expect(await save(yard)).toContain('x-owner: ann');
});

test('writes no new secret into the file because a comment happens to have it', async () => {
  const yard = await runText(`# Like postgres\n${ONE}`);
  await yard.entries.save({ name: 'new', cmd: 'run', envs: { PGPASSWORD: 'postgres' } });
  expect(await save(yard)).toContain('PGPASSWORD: ${env:NEW_PGPASSWORD}');
});

test('leaves the secrets of an envFile in it', async () => {
  const { file } = await runText(ONE);
  writeFileSync(join(file, '../.env'), 'API_KEY=hunter2\nMODE=fast\n');
  writeFileSync(file, `${ONE}    envFile: .env\n`);
  const yard = await runFile(file);
  await yard.manager.disableExtension('db');
  expect(await save(yard)).toBe(`${ONE}    envFile: .env\n    enabled: false\n`);
  const edited = { ...yard.entries.show('db'), envs: { API_KEY: '***' } };
  await yard.entries.save(edited, { replacing: 'db' });
  await expect(yard.exporter.saveTo(file, true)).rejects.toThrow('envFile');
});

test('stores the secrets that an earlier save left out', async () => {
  const yard = await runText(ONE);
  await yard.entries.save({ name: 'new', cmd: 'run', envs: { API_KEY: 'hunter2' } });
  await yard.exporter.saveTo(yard.file, false);
  expect(await save(yard)).not.toContain('hunter2');
});

test('takes two saves at once, and a rename between them', async () => {
  const yard = await runText(ONE);
  await yard.entries.save({ name: 'new', cmd: 'run', envs: { API_KEY: 'hunter2' } });
  await Promise.all([
    yard.exporter.saveTo(yard.file, true),
    yard.entries.save({ ...yard.entries.show('new'), name: 'newer' }, { replacing: 'new' }),
    yard.exporter.saveTo(yard.file, true),
  ]);
  expect(await save(yard)).toContain('newer:');
});

test('writes through a symbolic link, and not over a read-only file', async () => {
  const { file } = await runText(ONE);
  const link = join(file, '../link.yaml');
  symlinkSync(file, link);
  const yard = await runFile(link);
  await yard.manager.disableExtension('db');
  chmodSync(file, 0o444);
  expect((await yard.exporter.preview()).whyNotToFile).toMatch('read-only');
  await expect(yard.exporter.saveTo(link, true)).rejects.toThrow('read-only');
  chmodSync(file, 0o644);
  await save(yard);
  expect(lstatSync(link).isSymbolicLink()).toBe(true);
});

test.each([ONE.replace('cmd: ', 'cmd:\u00a0'), `\`\`\`yaml\n${ONE}\`\`\`\n`])(
  'says what to take out of %j',
  async (text) => {
    const { exporter } = await runText(text);
    expect((await exporter.preview()).whyNotToFile).toMatch('no-break spaces or Markdown fence');
  },
);
