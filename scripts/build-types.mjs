// Writes the declarations of every package. One process does all, as the compiler takes far longer
// to read the libraries' declarations than to write ours.
import { existsSync, readdirSync, rmSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { rollup } from 'rollup';
import { dts } from 'rollup-plugin-dts';
import ts from 'typescript';
import { packages, root } from './run.mjs';

const { config } = ts.readConfigFile(join(root, 'tsconfig.build.json'), ts.sys.readFile);
const options = {
  ...ts.parseJsonConfigFileContent(config, ts.sys, root).options,
  noEmit: false,
  declaration: true,
  emitDeclarationOnly: true,
};
const host = ts.createCompilerHost(options);
const { getSourceFile } = host;
const parsed = new Map();
host.getSourceFile = (file, ...rest) => {
  if (!parsed.has(file)) parsed.set(file, getSourceFile(file, ...rest));
  return parsed.get(file);
};

/** Gives Rollup `x.d.ts` for each `x.ts` that the entries' declarations reach. */
function declarationsOf(entries) {
  const sourceOf = (id) => id.replace(/\.d\.ts$/, '.ts');
  const program = ts.createProgram(entries.map(sourceOf), options, host);
  return {
    name: 'declarations',
    resolveId(specifier, importer) {
      if (!importer) return specifier;
      if (!specifier.startsWith('.')) return false;
      return join(dirname(importer), specifier.replace(/\.js$/, '.d.ts'));
    },
    load(id) {
      const source = program.getSourceFile(sourceOf(id));
      let code;
      const { diagnostics } = program.emit(source, (_, text) => {
        code = text;
      });
      if (diagnostics.length > 0) throw new Error(ts.formatDiagnostics(diagnostics, host));
      return code;
    },
  };
}

async function build({ path, manifest }) {
  const typed = Object.entries(manifest.exports).filter(([, { types }]) => types);
  const input = Object.fromEntries(
    typed.map(([subpath, { types }]) => [
      basename(types, '.d.ts'),
      join(path, 'src', subpath, 'index.d.ts'),
    ]),
  );
  const dir = join(path, 'dist');
  const old = existsSync(dir) ? readdirSync(dir).filter((name) => name.endsWith('.d.ts')) : [];
  for (const name of old) rmSync(join(dir, name));
  const bundle = await rollup({ input, plugins: [declarationsOf(Object.values(input)), dts()] });
  await bundle.write({ dir, entryFileNames: '[name].d.ts', chunkFileNames: '[name]-[hash].d.ts' });
}

const waiting = new Map(packages().map((each) => [each.manifest.name, each]));

/** A package is compiled against the finished declarations of those that it uses. */
async function buildInOrder(name) {
  const each = waiting.get(name);
  if (!each) return;
  waiting.delete(name);
  const { dependencies, peerDependencies } = each.manifest;
  for (const used of Object.keys({ ...dependencies, ...peerDependencies }))
    await buildInOrder(used);
  await build(each);
}

for (const name of waiting.keys()) await buildInOrder(name);
