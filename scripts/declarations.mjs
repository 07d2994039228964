// The built declarations of the packages, which are what users compile against.
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import ts from 'typescript';

/** Each entry point of a package: its specifier, and its declaration file if it has one. */
export function entryPoints({ path, manifest }) {
  return Object.entries(manifest.exports).map(([subpath, { types }]) => {
    const file = types && join(path, types);
    if (file && !existsSync(file)) throw new Error(`${file} is missing. Run "npm run setup".`);
    return { specifier: manifest.name + subpath.slice(1), file };
  });
}

/** The compiler's `paths` that lead each entry point of these packages to its declarations. */
export function builtPaths(packages) {
  const typed = packages.flatMap(entryPoints).filter(({ file }) => file);
  return Object.fromEntries(typed.map(({ specifier, file }) => [specifier, [file]]));
}

/** Loads the declarations of these packages. `target` follows a re-export to what it exports. */
export function readDeclarations(packages) {
  const files = Object.values(builtPaths(packages)).flat();
  const program = ts.createProgram(files, { module: ts.ModuleKind.NodeNext, types: [] });
  const checker = program.getTypeChecker();
  return {
    checker,
    moduleAt: (file) => checker.getSymbolAtLocation(program.getSourceFile(file)),
    target: (symbol) =>
      symbol.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(symbol) : symbol,
  };
}

/** A line for each entry point, exported value, exported type, and member of a class or type. */
export function listExports(packages) {
  const { checker, moduleAt, target } = readDeclarations(packages);
  const isOurs = (node) => !node.getSourceFile().fileName.includes('/node_modules/');
  const isPublic = (node) =>
    !(ts.getCombinedModifierFlags(node) & ts.ModifierFlags.Private) &&
    !(node.name && ts.isPrivateIdentifier(node.name));
  const members = (type) =>
    checker
      .getPropertiesOfType(type)
      .filter(({ declarations = [] }) => declarations.some((at) => isOurs(at) && isPublic(at)))
      .map((member) => checker.symbolToString(member).replace(/['"]/g, ''));

  const exportsAt = (file) => {
    const module = moduleAt(file);
    // Unlike the flags of its target, this tells `export type { SomeClass }` from a value.
    const values = checker.getPropertiesOfType(checker.getTypeOfSymbol(module));
    const types = checker.getExportsOfModule(module).flatMap((exported) => {
      const [{ name }, symbol] = [exported, target(exported)];
      if (!(symbol.flags & ts.SymbolFlags.Type)) return [];
      const statics =
        symbol.flags & ts.SymbolFlags.Class ? members(checker.getTypeOfSymbol(symbol)) : [];
      return [
        `type ${name}`,
        ...members(checker.getDeclaredTypeOfSymbol(symbol)).map((each) => `member ${name}.${each}`),
        ...statics.map((each) => `static member ${name}.${each}`),
      ];
    });
    return [...values.map(({ name }) => `value ${name}`), ...types].sort();
  };
  return packages
    .flatMap(entryPoints)
    .flatMap(({ specifier, file }) =>
      ['entry point', ...(file ? exportsAt(file) : [])].map((what) => `${specifier}: ${what}`),
    );
}
