// Finds the TypeScript examples of the docs, and compiles code that is in no file of its own.
import { execFileSync } from 'node:child_process';
import { join, relative } from 'node:path';
import ts from 'typescript';
import { builtPaths } from './declarations.mjs';
import { packages, root } from './run.mjs';

/** @typedef {{ file: string, line: number, code: string }} Example `line` is that of its first. */

/** The full path of every Markdown file that git tracks. */
export function trackedPages(home = root) {
  return execFileSync('git', ['ls-files', '*.md'], { cwd: home, encoding: 'utf8' })
    .trim()
    .split('\n')
    .map((file) => join(home, file));
}

/** @returns {Example[]} The `ts` blocks in the Markdown text of a file. */
export function examplesIn(file, text) {
  return [...text.matchAll(/^```ts\r?\n(.*?)^```/gms)].map((match) => ({
    file,
    line: text.slice(0, match.index).split('\n').length + 1,
    code: match[1],
  }));
}

/**
 * Type-checks each example as a module against the built declarations, and gives every error with its place.
 * @param {Example[]} examples
 * @param {string} [home] The workspace whose packages, and their libraries, the examples may import.
 */
export function compileErrors(examples, home = root) {
  const modules = new Map(
    examples.map((each) => [`${each.file}.${each.line}.mts`.replaceAll('\\', '/'), each]),
  );
  const { config } = ts.readConfigFile(join(root, 'tsconfig.base.json'), ts.sys.readFile);
  const paths = builtPaths(packages(home));
  const options = { ...ts.parseJsonConfigFileContent(config, ts.sys, root).options, paths };
  const host = ts.createCompilerHost(options);
  const { readFile } = host;
  host.readFile = (path) =>
    modules.has(path) ? `${modules.get(path).code}\nexport {};` : readFile(path);
  const origins = packages(home).map(({ path }) => join(path, 'example.mts'));
  host.resolveModuleNameLiterals = (literals, from, _, __, source) =>
    literals.map((literal) => {
      const mode = ts.getModeForUsageLocation(source, literal, options);
      const attempt = (origin) =>
        ts.resolveModuleName(literal.text, origin, options, host, undefined, undefined, mode);
      const direct = attempt(from);
      if (direct.resolvedModule || !modules.has(from)) return direct;
      return origins.map(attempt).find((result) => result.resolvedModule) ?? direct;
    });

  const program = ts.createProgram([...modules.keys()], options, host);
  return [...modules].flatMap(([path, { file, line }]) => {
    const source = program.getSourceFile(path);
    return [
      ...program.getSyntacticDiagnostics(source),
      ...program.getSemanticDiagnostics(source),
    ].map(({ start, messageText }) => {
      const at = line + source.getLineAndCharacterOfPosition(start ?? 0).line;
      return `${relative(root, file)}:${at}: ${ts.flattenDiagnosticMessageText(messageText, '\n')}`;
    });
  });
}
