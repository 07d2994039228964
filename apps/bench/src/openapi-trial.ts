// Times one contender once, in a process of its own, and prints its figures as JSON.
import { readFile } from 'node:fs/promises';
import { ExtensionManager } from '@toolyard/core';
import { openApi } from '@toolyard/transport-openapi';

export type Contender = 'parse' | 'list';

export interface Timing {
  ms: number;
  /** For `parse`, the time to read and decode the file, which is not part of `ms`. */
  readMs?: number;
  /** The operations that were found, or the tools that were listed. */
  count: number;
}

const METHODS = ['get', 'put', 'post', 'delete', 'options', 'head', 'patch'];

async function parse(file: string): Promise<Timing> {
  const start = performance.now();
  const text = (await readFile(file)).toString();
  const read = performance.now();
  const { paths }: { paths: Record<string, object> } = JSON.parse(text);
  const ms = performance.now() - read;
  const keys = Object.values(paths).flatMap(Object.keys);
  return { ms, readMs: read - start, count: keys.filter((key) => METHODS.includes(key)).length };
}

async function list(spec: string): Promise<Timing> {
  const start = performance.now();
  const manager = new ExtensionManager({ transports: [openApi()] });
  // Nothing is called. The address only spares the description from having to name a server.
  await manager.addExtension({ type: 'openapi', name: 'api', spec, uri: 'http://127.0.0.1' });
  const tools = await manager.listTools();
  const ms = performance.now() - start;
  await manager.close();
  return { ms, count: tools.length };
}

const [contender, file = ''] = process.argv.slice(2);
console.log(JSON.stringify(await (contender === 'parse' ? parse(file) : list(file))));
