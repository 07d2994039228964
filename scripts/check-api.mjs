// Compares the built declarations with the reports in api/. `--write` accepts them as they are.
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import ts from 'typescript';
import { entryPoints, readDeclarations } from './declarations.mjs';
import { conclude, packages, root } from './run.mjs';

const all = packages();
const { checker, moduleAt, target } = readDeclarations(all);
const printer = ts.createPrinter({ removeComments: true });

/** What each entry point exports, then every declaration of the package that those reach. */
function report({ path, manifest }) {
  const entries = entryPoints({ path, manifest }).filter(({ file }) => file);
  const reached = new Map();
  const reach = (symbol) => {
    for (const node of (symbol && target(symbol).declarations) ?? []) {
      const statement = ts.isVariableDeclaration(node) ? node.parent.parent : node;
      const source = node.getSourceFile();
      const ours =
        join(source.fileName).startsWith(join(path, 'dist')) && statement.parent === source;
      if (!ours || reached.has(statement)) continue;
      reached.set(
        statement,
        printer
          .printNode(ts.EmitHint.Unspecified, statement, source)
          .replace(/^(export )?(declare )?/, ''),
      );
      const visit = (child) =>
        ts.isIdentifier(child)
          ? reach(checker.getSymbolAtLocation(child))
          : ts.forEachChild(child, visit);
      ts.forEachChild(statement, visit);
    }
  };
  const lists = entries.map(({ specifier, file }) => {
    const exported = checker.getExportsOfModule(moduleAt(file));
    exported.forEach(reach);
    const names = exported.map(
      (symbol) =>
        `//   ${target(symbol).flags & ts.SymbolFlags.Value ? '' : 'type '}${symbol.name}`,
    );
    return `// ${specifier}\n${names.sort().join('\n')}`;
  });
  return `${[...lists, ...[...reached.values()].sort()].join('\n\n')}\n`;
}

mkdirSync(join(root, 'api'), { recursive: true });
const problems = [];
for (const each of all) {
  const file = join(root, 'api', `${each.folder}.txt`);
  const text = report(each);
  if (process.argv.includes('--write')) writeFileSync(file, text);
  else if (!existsSync(file) || readFileSync(file, 'utf8').replaceAll('\r\n', '\n') !== text) {
    problems.push(
      `The API of ${each.manifest.name} differs from api/${each.folder}.txt. If no program can break by it, run "node scripts/check-api.mjs --write" and read the diff.`,
    );
  }
}
conclude(problems, 'The API is as reported in api/.');
