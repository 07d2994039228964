// Type-checks every `ts` block in the Markdown files given (default: all), and follows their links.
import { existsSync, readFileSync } from 'node:fs';
import { dirname, join, relative, resolve } from 'node:path';
import { compileErrors, examplesIn, trackedPages } from './examples.mjs';
import { conclude, root } from './run.mjs';

const files =
  process.argv.length > 2 ? process.argv.slice(2).map((file) => resolve(file)) : trackedPages();
const pages = files.map((file) => [file, readFileSync(file, 'utf8')]);

function brokenLinks(file, text) {
  const prose = text.replace(/^```.*?^```|`[^`\n]*`/gms, '');
  return [...prose.matchAll(/\]\((?!\w+:|#)([^)#]+)[^)]*\)/g)]
    .filter(([, target]) => !existsSync(join(dirname(file), target)))
    .map(([, target]) => `${relative(root, file)}: no file ${target}`);
}

const examples = pages.flatMap((page) => examplesIn(...page));
conclude(
  [...pages.flatMap((page) => brokenLinks(...page)), ...compileErrors(examples)],
  `${examples.length} examples in ${files.length} files compile, and every link finds its file.`,
);
