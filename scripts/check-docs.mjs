// Type-checks every `ts` block in the Markdown files given (default: all), and follows their links.
import { execFileSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { dirname, join, relative, resolve } from 'node:path';
import ts from 'typescript';
import { packages, root } from './run.mjs';

const tracked = () =>
  execFileSync('git', ['ls-files', '*.md'], { cwd: root, encoding: 'utf8' })
    .trim()
    .split('\n')
    .map((file) => join(root, file));
const files =
  process.argv.length > 2 ? process.argv.slice(2).map((file) => resolve(file)) : tracked();

const problems = [];
/** @type {Map<string, { code: string, file: string, line: number }>} */
const blocks = new Map();
for (const file of files) {
  const text = readFileSync(file, 'utf8');
  for (const match of text.matchAll(/^```ts\n(.*?)^```/gms)) {
    const line = text.slice(0, match.index).split('\n').length;
    blocks.set(`${file}.${line}.mts`.replaceAll('\\', '/'), {
      code: `${match[1]}\nexport {};`,
      file,
      line,
    });
  }
  for (const [, target] of text
    .replace(/^```.*?^```|`[^`\n]*`/gms, '')
    .matchAll(/\]\((?!\w+:|#)([^)#]+)[^)]*\)/g)) {
    if (!existsSync(join(dirname(file), target)))
      problems.push(`${relative(root, file)}: no file ${target}`);
  }
}

const { config } = ts.readConfigFile(join(root, 'tsconfig.base.json'), ts.sys.readFile);
const { options } = ts.parseJsonConfigFileContent(config, ts.sys, root);
const host = ts.createCompilerHost(options);
const { readFile } = host;
host.readFile = (path) => blocks.get(path)?.code ?? readFile(path);
// An example may import any library that one of the packages has.
const homes = packages().map(({ path }) => join(path, 'example.mts'));
host.resolveModuleNameLiterals = (literals, from, _, __, source) =>
  literals.map((literal) => {
    const mode = ts.getModeForUsageLocation(source, literal, options);
    const attempt = (origin) =>
      ts.resolveModuleName(literal.text, origin, options, host, undefined, undefined, mode);
    const direct = attempt(from);
    if (direct.resolvedModule || !blocks.has(from)) return direct;
    return homes.map(attempt).find((result) => result.resolvedModule) ?? direct;
  });

const program = ts.createProgram([...blocks.keys()], options, host);
for (const [path, { file, line }] of blocks) {
  const source = program.getSourceFile(path);
  for (const { start, messageText } of [
    ...program.getSyntacticDiagnostics(source),
    ...program.getSemanticDiagnostics(source),
  ]) {
    const at = line + 1 + source.getLineAndCharacterOfPosition(start ?? 0).line;
    problems.push(
      `${relative(root, file)}:${at}: ${ts.flattenDiagnosticMessageText(messageText, '\n')}`,
    );
  }
}

console.log(
  [
    ...problems,
    `${blocks.size} examples in ${files.length} files, ${problems.length} problems`,
  ].join('\n'),
);
process.exitCode = problems.length > 0 ? 1 : 0;
