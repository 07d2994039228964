import { execFileSync } from 'node:child_process';
import { cpus } from 'node:os';
import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';
import { messageOf } from '@toolyard/core';
import { conversion } from './conversion.js';
import { readData } from './data.js';
import { quality } from './quality.js';
import { lineOf, misses } from './report.js';
import { speed } from './speed.js';
import { tokens } from './tokens.js';

const USAGE = `Usage: node apps/bench-search/dist/main.js DATA_FOLDER [--keywords-only] [--tuning-half]
The folder holds toole/{tools.json,queries.jsonl,two-tool-queries.jsonl} and mcp-tools/{tools.json,LICENSE}.`;

function readCommandLine() {
  try {
    const { values, positionals } = parseArgs({
      allowPositionals: true,
      options: { 'keywords-only': { type: 'boolean' }, 'tuning-half': { type: 'boolean' } },
    });
    if (!positionals[0]) throw new Error('Name the data folder.');
    return {
      data: readData(positionals[0]),
      semantic: !values['keywords-only'],
      tuning: values['tuning-half'] === true,
    };
  } catch (error) {
    console.error(`${messageOf(error)}\n${USAGE}`);
    process.exit(2);
  }
}

const { data, semantic, tuning } = readCommandLine();
if (semantic) {
  const installer = new URL(
    '../../../packages/search/scripts/install-embedder.mjs',
    import.meta.url,
  );
  execFileSync(process.execPath, [fileURLToPath(installer)], { stdio: 'inherit' });
}
console.log(`Node ${process.versions.node}, ${cpus().length} cores of ${cpus()[0]?.model}`);
for (const part of [
  speed(data),
  conversion(data),
  tokens(data),
  quality(data, { semantic, tuning }),
]) {
  for await (const figure of part) {
    console.log(lineOf(figure));
    if (misses(figure)) process.exitCode = 1;
  }
}
