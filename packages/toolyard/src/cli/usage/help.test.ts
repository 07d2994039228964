import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { buildProgram } from '../program.js';
import { Session } from '../session.js';

const program = buildProgram(new Session()).configureOutput({ getOutHelpWidth: () => 80 });
const names = program
  .createHelp()
  .visibleCommands(program)
  .map((command) => command.name());

test('the overview begins with import and install, and has one line for each command, in a group', () => {
  const text = program.helpInformation();
  expect(text.match(/(?<=^ {2}toolyard )\w+/gm)?.slice(0, 2)).toEqual(['import', 'install']);
  const groups = text.slice(text.indexOf('Set up your clients:'), text.indexOf('Options:'));
  const lines = groups.split('\n').filter((line) => line.startsWith(' '));
  expect(lines.map((line) => line.trim().split(' ')[0])).toEqual(names);
  expect(text.split('\n').filter((line) => line.length > 80)).toEqual([]);
});

test('the table in the docs has every command, in the same order', () => {
  const page = readFileSync(new URL('../../../../../docs/cli.md', import.meta.url), 'utf8');
  const [, section = ''] = /^## Commands$(.*?)^## /ms.exec(page) ?? [];
  const cells = section.match(/^\| `.*? \|/gm) ?? [];
  expect([...new Set(cells.flatMap((cell) => cell.match(/(?<= `)\w+/g)))]).toEqual(names);
});
