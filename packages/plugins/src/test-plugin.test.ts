import { execFileSync } from 'node:child_process';
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { loadConfig } from '@toolyard/config';
import { expect, onTestFinished, test } from 'vitest';
import { needProgram } from '../../../test-support/programs.js';
import { scratchFolder } from '../../../test-support/scratch.js';
import { openYard } from '../test/yard.js';
import { testPlugin } from './index.js';

const EXAMPLES = fileURLToPath(new URL('../../../examples/plugins', import.meta.url));
const TEMPLATE = fileURLToPath(new URL('../../toolyard/templates/plugin', import.meta.url));

test('the examples run from their config', async (context) => {
  needProgram(context, 'python3');
  const { sections } = await loadConfig(join(EXAMPLES, 'toolyard.yaml'));
  const { value, warnings, logs } = await openYard(sections.plugins, { baseFolder: EXAMPLES });
  const text =
    'It rained today. Bees pollinate crops.\nLunch was late. Without bees, many crops would fail.';
  expect(await value('text__summarize', { text })).toEqual({
    summary: 'Bees pollinate crops. Without bees, many crops would fail.',
    kept: 2,
    total: 4,
  });
  expect(await value('text__digest', { documents: [{ title: 'Farm', text }] })).toEqual({
    digest: '- **Farm**: Bees pollinate crops.',
  });
  await expect(
    value('text__digest', { documents: [{ title: 'Blank', text: ' ' }] }),
  ).rejects.toThrow(/^NO_SENTENCES \(1001\)/);
  expect(await value('stats__describe', { numbers: [1, 3, 5] })).toEqual({
    count: 3,
    mean: 3,
    median: 3,
    deviation: 2,
  });
  await expect(value('stats__describe', { numbers: [] })).rejects.toThrow('TOO_FEW_NUMBERS (1001)');
  expect(logs).toContainEqual(expect.objectContaining({ message: 'Describing 3 numbers' }));
  expect(warnings).toEqual([]);
});

test('a plugin can be tested with a stand-in for its dependency', async () => {
  const plugins = { 'text.summarize': () => ({ summary: 'Short.' }) };
  const plugin = await testPlugin(join(EXAMPLES, 'text-digest'), { plugins });
  onTestFinished(plugin.close);
  expect(await plugin.call({ documents: [{ title: 'A', text: 'Long.' }] })).toEqual({
    digest: '- **A**: Short.',
  });
  await expect(plugin.call({})).rejects.toMatchObject({ code: 'INVALID_ARGUMENTS' });
});

test('the template runs, and passes its own tests, with nothing installed', async () => {
  const folder = scratchFolder();
  for (const name of readdirSync(TEMPLATE)) {
    const text = readFileSync(join(TEMPLATE, name), 'utf8').replaceAll('__NAME__', 'my.first');
    writeFileSync(join(folder, name.replace(/\.tmpl$/, '')), text);
  }
  expect(execFileSync(process.execPath, ['--test'], { cwd: folder, encoding: 'utf8' })).toMatch(
    /pass 2/,
  );
  const plugin = await testPlugin(folder);
  onTestFinished(plugin.close);
  expect(await plugin.call()).toEqual({ greeting: 'Hello, world!' });
  await expect(plugin.call({ name: ' ' })).rejects.toMatchObject({ code: 'BLANK_NAME' });
});
