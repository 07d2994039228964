import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { parseConfig } from '@toolyard/config';
import { checkPlugin } from '@toolyard/plugins';
import { expect, test } from 'vitest';
import { checkSections } from '../packages/toolyard/src/wiring/check-sections.js';
import { scratchFolder } from '../test-support/scratch.js';
import { markdownFiles } from './markdown-files.js';

const examples = [...markdownFiles()].flatMap(([path, text]) =>
  [...text.matchAll(/^```ya?ml\n(.*?)^```/gms)].map((match) => ({
    place: `${path}:${text.slice(0, match.index).split('\n').length}`,
    yaml: match[1] ?? '',
  })),
);

async function problemsOf(yaml: string): Promise<string[]> {
  const problems = /^run:/m.test(yaml) ? await manifestProblems(yaml) : await configProblems(yaml);
  return problems.map(({ message }) => message);
}

async function configProblems(yaml: string): Promise<{ message: string }[]> {
  const config = parseConfig(yaml);
  return [
    ...config.problems,
    ...(await checkSections(config, { workingDirectory: scratchFolder() })),
  ];
}

/** An example may show `run` alone. */
async function manifestProblems(yaml: string): Promise<{ message: string }[]> {
  const folder = scratchFolder();
  const head = /^name:/m.test(yaml) ? '' : 'name: a.b\nversion: 1.0.0\ndescription: Runs.\n';
  writeFileSync(join(folder, 'plugin.yaml'), head + yaml);
  writeFileSync(join(folder, 'index.mjs'), '');
  return (await checkPlugin(folder)).problems;
}

test.for(examples)('the example at $place has no problem', async ({ yaml }) => {
  expect(await problemsOf(yaml)).toEqual([]);
});

test.for([
  ['extensions: { a: { cmd: x, timout: 5 } }', 'timout'],
  ['extensions: { a: { type: stdoi, cmd: x } }', 'stdoi'],
  ['policy: { retyr: true }', 'retyr'],
  ['plugins: { scan_interval: soon }', 'scan_interval'],
  ['run: { comand: [x] }', 'run'],
])('the check finds the mistake in %s', async ([yaml = '', word = '']) => {
  expect((await problemsOf(yaml)).join()).toContain(word);
});
