import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import ts from 'typescript';

/**
 * Every import in the `src` of a package or app, without those of its tests.
 * @param {string} folder
 * @returns {{ file: string, specifier: string, typeOnly: boolean }[]} `file` starts at `folder`.
 */
export function importsIn(folder) {
  return readdirSync(join(folder, 'src'), { recursive: true })
    .filter((name) => /(?<!\.test)\.(tsx?|m[jt]s)$/.test(name))
    .sort()
    .flatMap((name) => {
      const file = join('src', name);
      const text = readFileSync(join(folder, file), 'utf8');
      return ts.preProcessFile(text).importedFiles.map(({ fileName, pos }) => ({
        file,
        specifier: fileName,
        typeOnly: /\bimport type [^;]*$/.test(text.slice(0, pos)),
      }));
    });
}
