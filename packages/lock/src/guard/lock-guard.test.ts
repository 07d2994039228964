import { rmSync, writeFileSync } from 'node:fs';
import type { LaunchContext, LaunchSpec } from '@toolyard/core';
import { expect, test } from 'vitest';
import { lockedProject } from '../../test/locked-host.js';
import type { NpmTree } from '../file/format.js';
import { lockSection } from './lock-section.js';

const tree: NpmTree = {
  ecosystem: 'npm',
  requested: ['proxy'],
  packages: { 'node_modules/proxy': { version: '1.0.0', integrity: 'sha512-AA==' } },
};

const SCRIPT = '# /// script\n# dependencies = ["a"]\n# ///\n';
const carried = { cwd: '${files}/plugin', files: { 'plugin/main.py': SCRIPT } };

/** What the guard makes of a command that needs no install. */
async function guardIn({ host }: ReturnType<typeof lockedProject>, required: boolean) {
  const { built, warnings } = await host({ required });
  const { signal } = new AbortController();
  const launch = async (line: string, own: Partial<LaunchSpec & LaunchContext> = {}) => {
    const [cmd = '', ...args] = line.split(' ');
    const spec = { cmd, args, env: {}, fromCall: own.fromCall, cwd: own.cwd, files: own.files };
    const context = { extension: 's', workingDirectory: '.', signal, log() {}, ...own };
    expect(await built.guards?.[0]?.launch?.(spec, context)).toBe(spec);
  };
  return { launch, warnings, built };
}

test.for([
  ['npx other', {}, /does not have its packages. Run "toolyard lock"/],
  ['uvx --from git+https://example.com/a a', {}, /git repository/],
  ['npx proxy', { container: { image: 'node' } }, /in a container/],
  ['uv run main.py', carried, /from a copy/],
  ['uv run ./main.py', { ...carried, container: { image: 'uv' } }, /from a copy/],
] as const)(
  '%s %j runs with one warning, or is refused under required',
  async ([line, own, why]) => {
    const project = lockedProject([tree]);
    const { launch, warnings } = await guardIn(project, false);
    await launch(line, own);
    await launch(line, own);
    expect(warnings).toEqual([expect.stringMatching(why)]);
    await expect((await guardIn(project, true)).launch(line, own)).rejects.toMatchObject({
      code: 'BLOCKED',
      message: expect.stringMatching(why),
    });
  },
);

test('required refuses a runner in a locked server’s arguments, and any when there is no lock', async () => {
  const project = lockedProject([tree]);
  const { launch, built } = await guardIn(project, true);
  await expect(launch('npx proxy uvx other')).rejects.toThrow('further package runner');
  expect(await built.statusOf({ cmd: 'npx', args: ['proxy'] })).toMatchObject({
    locked: true,
    packages: ['proxy@1.0.0'],
  });
  rmSync(project.lock);
  await expect((await guardIn(project, true)).launch('npx proxy')).rejects.toThrow('There is no ');
});

test('required leaves alone what fetches no packages, and what a tool call wrote', async () => {
  const { launch, warnings } = await guardIn(lockedProject([tree]), true);
  await launch('node server.js');
  await launch('npx other', { fromCall: true });
  await launch('uv run main.py', { ...carried, files: { 'plugin/main.py': 'print()' } });
  const files = { ...carried.files, 'plugin/main.py.lock': '' };
  await launch('uv run main.py', { ...carried, files });
  expect(warnings).toEqual([]);
});

test('a lock that cannot be read refuses what it might have, also without required', async () => {
  const project = lockedProject([]);
  writeFileSync(project.lock, '<<<<<<< ours\n');
  const { launch, built } = await guardIn(project, false);
  expect(built.errors).toEqual([expect.stringContaining('merge conflict')]);
  await expect(launch('npx proxy')).rejects.toThrow(/was not started.+merge conflict/);
  await launch('node server.js');
});

test.for([
  true,
  { allow_scripts: true },
  { allow_scripts: ['*'] },
  { min_age_days: -1 },
  { require: true },
])('the section %j is refused', (raw) => expect(() => lockSection.parse(raw)).toThrow(/lock/));
