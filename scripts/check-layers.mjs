// Fails on a dependency or an import that goes against the layers of docs/architecture.md.
import { readdirSync } from 'node:fs';
import { dirname, join, relative, resolve } from 'node:path';
import { importsIn } from './imports.mjs';
import { conclude, readJson, root } from './run.mjs';

const LAYERS = [
  /^core$/,
  /^sdk$/,
  /^mcp$/,
  /^(transport-.*|guard-.*|launcher-.*|store-.*|config|policy|search|planner|models|telemetry)$/,
  /^(extensions|plugins|gateway|lock|code-mode)$/,
  /^toolyard$/,
];
/** It is an optional peer of `mcp`, which a host with only stdio servers does not install. */
const MAY_USE_CLIENT = /^(transport-(http|sse)\/|mcp\/(package\.json|src\/(http|login)\/))/;

const home = resolve(process.argv[2] ?? join(root, 'packages'));
const layerOf = (folder) => LAYERS.findIndex((pattern) => pattern.test(folder));

/** Why `file`, of the package in `folder`, may not use `specifier`, if it may not. */
function objection(folder, file, specifier) {
  if (folder === 'core' && specifier !== 'zod') return 'core may use nothing but zod';
  if (specifier.startsWith('@modelcontextprotocol/client') && !MAY_USE_CLIENT.test(file)) {
    return 'only mcp/http, mcp/login and the HTTP transports may use the MCP client';
  }
  const used = /^(?:@toolyard\/([^/]+)|(toolyard)(?:\/|$))/.exec(specifier)?.slice(1).find(Boolean);
  if (used === undefined || layerOf(used) < layerOf(folder)) return undefined;
  return `layer ${layerOf(folder)} may not use layer ${layerOf(used)}`;
}

const problems = [];
for (const folder of readdirSync(home)) {
  const path = join(home, folder);
  if (layerOf(folder) < 0) problems.push(`${folder}: give it a layer in scripts/check-layers.mjs`);
  const { dependencies, peerDependencies, optionalDependencies } = readJson(
    join(path, 'package.json'),
  );
  const uses = Object.keys({ ...dependencies, ...peerDependencies, ...optionalDependencies }).map(
    (name) => ['package.json', name],
  );
  uses.push(...importsIn(path).map(({ file, specifier }) => [file, specifier]));
  for (const [file, specifier] of uses) {
    const leaves = relative(path, resolve(path, dirname(file), specifier)).startsWith('..');
    const why = specifier.startsWith('.')
      ? leaves && 'it is outside the package'
      : objection(folder, join(folder, file).replaceAll('\\', '/'), specifier);
    if (why) problems.push(`${join(folder, file)} uses ${specifier}: ${why}`);
  }
}
conclude(problems, 'Every import follows the layers.');
