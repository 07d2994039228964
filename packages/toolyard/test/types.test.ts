import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { project } from './project.js';

test('types are written, and checked against the tools as they are now', async () => {
  const { folder, run, server, write } = project();
  const file = join(folder, 'src', 'tools.d.ts');
  const described = (text: string) =>
    server('a', { lazy: true, envs: { DESCRIPTION: text, API_KEY: 'sk-4f9a8b7c6d5e4f3a' } });
  write({
    extensions: {
      a: described('Uses sk-4f9a8b7c6d5e4f3a.'),
      off: server('off', { enabled: false }),
    },
  });
  const written = await run('types', 'src/tools.d.ts', '--json');
  expect(written).toMatchObject({ status: 0, json: { written: true } });
  const text = readFileSync(file, 'utf8');
  expect(text).toContain('/** The forecast for a city. */\n    a__weather: {');
  expect(text).not.toMatch(/sk-4f9a8b7c6d5e4f3a|off__/);

  writeFileSync(file, `\ufeff${text.replaceAll('\n', '\r\n')}`);
  expect(await run('types', file, '--check')).toMatchObject({ status: 0 });

  write({ extensions: { a: described('Another.') } });
  const stale = await run('types', '--check', file);
  expect(stale).toMatchObject({ status: 1, stdout: expect.stringContaining('is out of date') });
  expect(readFileSync(file, 'utf8')).not.toContain('Another.');
});

test('a file is left alone if an extension does not start', async () => {
  const { folder, run, server, write } = project();
  const file = join(folder, 'tools.d.ts');
  write({ extensions: { a: server('a'), broken: server('broken', { args: ['-e', '0'] }) } });
  writeFileSync(file, '// Written by "toolyard types".');
  const failed = await run('types', file);
  expect(failed).toMatchObject({ status: 1, stdout: '' });
  expect(failed.stderr).toContain('the tools of broken would be missing');
  expect(readFileSync(file, 'utf8')).toBe('// Written by "toolyard types".');
});
