import { readFileSync } from 'node:fs';
import { parseConfig } from '@toolyard/config';
import { messageOf } from '@toolyard/core';
import { describe, expect, test } from 'vitest';
import { runFile, runText } from '../../../test/running-set.js';
import { pasteConfig } from './paste-config.js';

test('a password that is a word spoils no saved value, and goes with its entry', async () => {
  const extensions = {
    db: { cmd: 'db', envs: { PGPASSWORD: 'postgres', PGUSER: 'postgres' } },
    other: { cmd: 'other', description: 'Backs up postgres' },
  };
  const { entries, exporter, masker } = await runText(JSON.stringify({ extensions }));
  const [db, other] = parseConfig(readFileSync((await exporter.saveAsNew(false)).file)).extensions;
  expect(db.envs).toEqual({ PGPASSWORD: expect.stringContaining('env:'), PGUSER: 'postgres' });
  expect(other.description).toBe('Backs up postgres');
  expect(masker.mask('postgres')).toBe('***');
  await entries.remove('db');
  expect(masker.mask('postgres')).toBe('postgres');
});

test.each(['own', 'other', 'Own'])('a change to %s that fails leaves what ran', async (name) => {
  const { entries, running } = await runText('extensions: { own: { cmd: works } }');
  const before = running();
  await expect(entries.save({ name, cmd: 'fail' }, { replacing: 'own' })).rejects.toThrow(
    /^The previous config stays.*It fails/,
  );
  expect(running()).toEqual(before);
  expect(entries.unsaved()).toEqual([]);
  await entries.save({ name, cmd: 'new' }, { replacing: 'own' });
  expect(running()).toEqual({ [name]: expect.objectContaining({ cmd: 'new' }) });
  expect(entries.running()).toMatchObject([{ name, cmd: 'new' }]);
});

test('an edit of a failed entry that fails again is kept, and says so', async () => {
  const { entries } = await runText('extensions: { own: { cmd: fail } }');
  const edited = { name: 'own', cmd: 'fail', args: ['-v'] };
  await expect(entries.save(edited, { replacing: 'own' })).rejects.toThrow('The change is kept');
  expect(entries.running()).toMatchObject([edited]);
});

test('a paste tells what started from what failed, and replaces only what it is asked to', async () => {
  const { entries, running } = await runText('extensions: { a: { cmd: old }, b: { cmd: old } }');
  const servers = { A: 'new', b: 'new', c: 'fail', d: 'new' };
  const mcpServers = Object.entries(servers).map(([name, command]) => [name, { command }]);
  const text = JSON.stringify({ mcpServers: Object.fromEntries(mcpServers) });
  expect(await pasteConfig(entries, text)).toEqual({
    added: ['d'],
    taken: ['A', 'b'],
    problems: [{ message: expect.stringMatching(/^"c" is on the list as failed/), mild: false }],
  });
  expect(await pasteConfig(entries, text, ['A'])).toMatchObject({ added: ['A'], problems: [] });
  expect(running()).toMatchObject({ A: { cmd: 'new' }, b: { cmd: 'old' }, c: 'failed' });
});

describe.each(['own', 'other', 'Own'])('while a change to %s is starting', (name) => {
  async function changing(cmd: string) {
    const yard = await runText('extensions: { own: { cmd: works } }');
    const edit = yard.entries.save({ name, cmd, args: ['wait'] }, { replacing: 'own' });
    return { ...yard, outcome: edit.then(() => 'saved', messageOf) };
  }

  test('a second edit is refused, and a save leaves out what may yet fail', async () => {
    const { entries, exporter, file, running, proceed, outcome } = await changing('fail');
    const second = entries.save({ name: 'third', cmd: 'x' }, { replacing: 'own' });
    await expect(second).rejects.toThrow('still starting');
    await exporter.saveTo(file, true);
    proceed();
    expect(await outcome).toMatch('previous config stays');
    expect(entries.running()).toMatchObject([{ name: 'own', cmd: 'works' }]);
    expect((await runFile(file)).running()).toEqual(running());
  });

  test('a removal ends it, and leaves nothing', async () => {
    const { entries, running, proceed, outcome } = await changing('new');
    const removal = entries.remove('own');
    proceed();
    await removal;
    expect(await outcome).toMatch('removed or renamed meanwhile');
    expect([running(), entries.running()]).toEqual([{}, []]);
  });
});
