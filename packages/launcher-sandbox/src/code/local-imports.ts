import { dirname, join } from 'node:path';
import { contains, entriesOf, statsOf, trace } from '../files/trace.js';
import { readStart } from './read-start.js';

const MAX_IMPORTS = 64;
const MAX_BYTES = 1024 * 1024;
const SCRIPT = /\.[cm]?[jt]s$/;
/** A relative path, or the name of a script, such as a worker's. */
const NAMED = /["'`](\.\.?\/[^"'`\n]+|[\w/-][\w./-]*\.[cm]?[jt]s)["'`]/g;
const IMPORTED = /^[ \t]*(?:from[ \t]+(\w+)|import[ \t]+([\w., \t]+))/gm;

/**
 * The code that a script outside any package imports, directly or not. Whoever wrote the script
 * chooses these, so they are only code, in or under its folder, and neither hidden nor behind a link.
 */
export function localImports(script: string): string[] {
  const folder = dirname(script);
  const found = new Set([script]);
  for (const path of found) {
    const named = script.endsWith('.py') ? pythonImports(path, folder) : nodeImports(path);
    for (const one of named) {
      const isOwn = contains(folder, one) && !one.slice(folder.length).includes('/.');
      if (isOwn && found.size <= MAX_IMPORTS && trace(one)?.real === one) found.add(one);
    }
  }
  return [...found].slice(1);
}

function nodeImports(file: string): string[] {
  if (!SCRIPT.test(file)) return [];
  return [...readStart(file, MAX_BYTES).matchAll(NAMED)].flatMap(([, name = '']) => {
    const path = join(dirname(file), name);
    const source = path.replace(/js$/, 'ts');
    const forms = [path, source, `${path}.js`, `${path}.ts`, join(path, 'index.js')];
    return forms.find((form) => SCRIPT.test(form) && statsOf(form)?.isFile()) ?? [];
  });
}

/** A package counts whole, and what its modules import is looked for too. */
function pythonImports(path: string, folder: string): string[] {
  const files = path.endsWith('.py') ? [path] : modulesIn(path);
  return files
    .flatMap((file) => [...readStart(file, MAX_BYTES).matchAll(IMPORTED)])
    .flatMap(([, from, list]) => from ?? list?.match(/(?<=^|,\s*)\w+/g) ?? [])
    .flatMap((name) => {
      const top = join(folder, name);
      if (statsOf(join(top, '__init__.py'))) return top;
      return statsOf(`${top}.py`)?.isFile() ? `${top}.py` : modulesIn(top);
    });
}

function modulesIn(folder: string): string[] {
  const modules = entriesOf(folder).filter((it) => it.isFile() && it.name.endsWith('.py'));
  return modules.slice(0, MAX_IMPORTS).map(({ name }) => join(folder, name));
}
