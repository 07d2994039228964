#!/usr/bin/env node
import { existsSync } from 'node:fs';

const cli = new URL('../dist/cli.js', import.meta.url);
if (!existsSync(cli)) {
  console.error('Toolyard is not built yet. Run "npm run setup" in the root of the clone.');
  process.exit(2);
}
await import(cli.href);
