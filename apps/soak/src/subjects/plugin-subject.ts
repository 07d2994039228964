import { mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { TIMEOUT_SECONDS, TOOLS } from '../servers/work.js';
import { builtFile, type Subject } from './subject.js';

/** Two isolated plugins in a scanned folder. Each revision is a new version, written over the last. */
export function pluginSubject(folder: string): Subject {
  const scanned = join(folder, 'plugins');
  const source = readFileSync(builtFile('plugin'), 'utf8');
  mkdirSync(scanned);
  return {
    name: 'plugin',
    weight: 8,
    options: { config: { extensions: {}, plugins: { scan: [scanned], scan_interval: 0 } } },
    async install(toolyard, revision, broken) {
      for (const { name, description, annotations, inputSchema } of TOOLS) {
        const manifest = {
          name: `plugin.${name}`,
          version: `1.${revision}.0`,
          description,
          annotations,
          input: inputSchema,
          limits: { timeout: TIMEOUT_SECONDS, concurrency: 2 },
          run: { module: './index.mjs' },
        };
        mkdirSync(join(scanned, name), { recursive: true });
        writeFileSync(join(scanned, name, 'plugin.json'), JSON.stringify(manifest));
        writeFileSync(join(scanned, name, 'index.mjs'), broken ? 'process.exit(3);' : source);
      }
      await toolyard.plugins?.rescan();
    },
    async remove(toolyard) {
      for (const { name } of TOOLS) rmSync(join(scanned, name), { recursive: true, force: true });
      await toolyard.plugins?.rescan();
    },
  };
}
