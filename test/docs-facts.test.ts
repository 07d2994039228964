import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { posix } from 'node:path';
import { expect, test } from 'vitest';
import { markdownFiles } from './markdown-files.js';

const pages = markdownFiles();
const installing = pages.get('docs/installing.md') ?? '';
const folders = readdirSync('packages').filter((name) =>
  existsSync(`packages/${name}/package.json`),
);

const prose = (text: string): string => text.replace(/^```.*?^```/gms, '');
const codeIn = (text = ''): string[] => text.match(/(?<=`)[\w-]+(?=`)/g) ?? [];

/** The folders of all of our packages that this one needs, directly or not, but for core. */
function needsOf(folder: string): string[] {
  const { dependencies = {} } = JSON.parse(readFileSync(`packages/${folder}/package.json`, 'utf8'));
  const direct = Object.keys(dependencies).flatMap((name) => name.split('@toolyard/').slice(1));
  return [...new Set([...direct, ...direct.flatMap(needsOf)])].filter((name) => name !== 'core');
}

function anchorsOf(text = ''): string[] {
  return (prose(text).match(/(?<=^#+ ).*/gm) ?? []).map((title) =>
    title
      .toLowerCase()
      .replace(/[^\w -]/g, '')
      .replaceAll(' ', '-'),
  );
}

test('the table of dependencies says what the packages need', () => {
  const table = /^\| Package .*?\n\n/ms.exec(installing)?.[0] ?? '';
  const stated = table.split('\n').flatMap((row) => {
    const [, names, needs] = row.split('|');
    return codeIn(names).map((name) => [name, codeIn(needs).sort()]);
  });
  const scoped = folders.filter((name) => name !== 'core' && name !== 'toolyard');
  expect(Object.fromEntries(stated)).toEqual(
    Object.fromEntries(scoped.map((name) => [name, needsOf(name).sort()])),
  );
});

test('the table of stored formats links to every sample', () => {
  const samples = folders
    .map((name) => `packages/${name}/test/stored`)
    .filter((folder) => existsSync(folder))
    .flatMap((folder) => readdirSync(folder).map((file) => `${folder}/${file}`));
  expect(installing.match(/packages\/[\w-]+\/test\/stored\/[^)]+/g)?.sort()).toEqual(
    samples.sort(),
  );
});

test('every link to a heading finds it', () => {
  const broken = [...pages].flatMap(([path, text]) =>
    [...prose(text).matchAll(/\]\(([^):#]*)#([^)]+)\)/g)]
      .filter(([, file, anchor = '']) => {
        const target = file ? posix.join(posix.dirname(path), file) : path;
        return !anchorsOf(pages.get(target)).includes(anchor);
      })
      .map(([link]) => `${path}: ${link}`),
  );
  expect(broken).toEqual([]);
});

test("the manual's index links to every page", () => {
  const index = pages.get('docs/README.md') ?? '';
  const missing = [...pages.keys()]
    .filter((path) => path.startsWith('docs/') && path !== 'docs/README.md')
    .filter((path) => !index.includes(`](${posix.relative('docs', path)})`));
  expect(missing).toEqual([]);
});
