import { createHash } from 'node:crypto';
import {
  existsSync,
  lstatSync,
  mkdirSync,
  readdirSync,
  realpathSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { toolyardHome } from './toolyard-home.js';
import { writerHasEnded, writerName } from './writer-name.js';

const marksFolder = (): string => join(toolyardHome(), 'exposed');

/**
 * Notes in Toolyard's home that a confined process could make this file, which is not there now.
 * Call the result when the process is gone. It keeps the mark only if the file has appeared.
 */
export function markExposed(file: string): () => void {
  const key = keyOf(file);
  const mark = join(marksFolder(), `${key}.${writerName()}`);
  mkdirSync(marksFolder(), { recursive: true, mode: 0o700 });
  writeFileSync(mark, '');
  // A link that leads nowhere counts, since its target can be made later.
  const isThere = () => existsSync(dirname(file)) && lstatSync(file, { throwIfNoEntry: false });
  // It was made just now, and so before the process could.
  if (isThere()) rmSync(mark, { force: true });
  return () => {
    if (isThere()) return;
    for (const other of marksOf(key)) {
      const writer = basename(other).slice(key.length + 1);
      if (other === mark || writerHasEnded(writer)) rmSync(other, { force: true });
    }
  };
}

/** The paths of the marks that `markExposed` has for a file. If there is one, do not trust the file. */
export function exposureMarks(file: string): string[] {
  return existsSync(marksFolder()) ? marksOf(keyOf(file)) : [];
}

function marksOf(key: string): string[] {
  const folder = marksFolder();
  const names = existsSync(folder) ? readdirSync(folder) : [];
  return names.filter((name) => name.startsWith(`${key}.`)).map((name) => join(folder, name));
}

function keyOf(file: string): string {
  const folder = existsSync(dirname(file)) ? realpathSync(dirname(file)) : dirname(file);
  return createHash('sha256')
    .update(join(folder, basename(file)))
    .digest('hex')
    .slice(0, 32);
}
