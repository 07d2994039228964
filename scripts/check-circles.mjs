// Fails on a circle of imports between files, or between the folders of core. Types count too.
import { existsSync, readdirSync } from 'node:fs';
import { join, relative, resolve } from 'node:path';
import ts from 'typescript';
import { importsIn } from './imports.mjs';
import { conclude, root } from './run.mjs';

const CORE = 'packages/core/src/';
const home = resolve(process.argv[2] ?? root);
const nameOf = (path) => relative(home, path).replaceAll('\\', '/');

/** The imports between the files of one package or app. The layers rule out all other circles. */
function edgesIn(folder) {
  const options = { moduleResolution: ts.ModuleResolutionKind.Bundler };
  return importsIn(folder).flatMap(({ file, specifier, typeOnly }) => {
    if (!specifier.startsWith('.')) return [];
    const from = join(folder, file);
    const to = ts.resolveModuleName(specifier, from, options, ts.sys).resolvedModule;
    return to ? [{ from: nameOf(from), to: nameOf(to.resolvedFileName), typeOnly }] : [];
  });
}

/** The one exception: the contract hands out the manager, so it has to name the manager's type. */
const isAllowed = ({ from, to, typeOnly }) =>
  typeOnly && from.startsWith(`${CORE}contract/`) && to === `${CORE}extension-manager.ts`;

/** At least one circle of every knot, each as the edges that make it. `unitOf` groups the files. */
function circles(edges, unitOf = (file) => file) {
  const leaving = new Map();
  for (const edge of edges) {
    const [from, to] = [unitOf(edge.from), unitOf(edge.to)];
    if (from !== to) leaving.set(from, (leaving.get(from) ?? new Map()).set(to, edge));
  }
  const found = [];
  const seen = new Set();
  const visit = (unit, trail) => {
    const start = trail.findIndex(({ from }) => unitOf(from) === unit);
    if (start >= 0) found.push(trail.slice(start));
    if (seen.has(unit)) return;
    seen.add(unit);
    for (const [next, edge] of leaving.get(unit) ?? []) visit(next, [...trail, edge]);
  };
  for (const unit of leaving.keys()) visit(unit, []);
  return found;
}

const edges = ['packages', 'apps']
  .flatMap((group) => readdirSync(join(home, group)).map((name) => join(home, group, name)))
  .filter((folder) => existsSync(join(folder, 'src')))
  .flatMap(edgesIn)
  .filter((edge) => !isAllowed(edge));
const ofCore = edges.filter(({ from }) => from.startsWith(CORE));
// A file that lies directly in core's `src` is a unit of its own.
const folderOf = (file) => file.slice(CORE.length).split('/')[0];
const describe = (between) => (circle) =>
  [`A circle between ${between}:`, ...circle.map(({ from, to }) => `  ${from} imports ${to}`)].join(
    '\n',
  );

conclude(
  [
    ...circles(edges).map(describe('files')),
    ...circles(ofCore, folderOf).map(describe("core's folders")),
  ],
  'Imports run one way.',
);
