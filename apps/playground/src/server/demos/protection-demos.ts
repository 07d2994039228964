import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { messageOf, publicName, ToolyardError } from '@toolyard/core';
import { readLockFile } from '@toolyard/lock';
import * as z from 'zod';
import { sampleLock } from '../samples/locked-sample.js';
import { INSIDE, OUTSIDE, sandboxedSample } from '../samples/sandboxed-sample.js';
import { serveRegistry } from '../samples/serve-registry.js';
import type { Demo } from './demo.js';

const DEPENDENCY = 'toolyard-invented-words';
const greeted = z.object({ greeting: z.string(), file: z.string(), parent: z.number() });

export const lockDemo: Demo = {
  id: 'lock',
  title: 'A locked server gets only the code that was locked',
  summary: 'Locks an npx command, and then has its registry tamper with a dependency.',
  async run({ manager, protections, folder, add, say, check }) {
    const name = 'demo-locked';
    const registry = await serveRegistry();
    const { entry, file, lock, source } = sampleLock(registry, folder);
    // The sample runs the same package from another registry, under a lock of its own.
    const release = protections.useLock((command) =>
      command.args.some((arg) => arg.endsWith(registry.url)) ? source(command) : undefined,
    );
    try {
      await lock();
      say('npm resolved the tree from a registry on this machine.', await hashesIn(file));

      registry.tampered = DEPENDENCY;
      say(`The registry now serves other bytes for ${DEPENDENCY}.`);
      const refusal = await add({ ...entry, name }).catch((error: unknown) => error);
      const isBlocked = refusal instanceof ToolyardError && refusal.code === 'BLOCKED';
      check(isBlocked, 'It was refused with BLOCKED, and none of it ran.', messageOf(refusal));

      registry.tampered = undefined;
      await manager.restartExtension(name);
      say('With the right bytes back, it was installed and started.');
      await registry.close();
      await manager.restartExtension(name);
      const result = await manager.callTool(publicName(name, 'greet'), { name: 'world' });
      const answer = greeted.parse(result.structuredContent);
      check(
        answer.parent === process.pid,
        'With the registry shut down it starts again, as a child of Toolyard and not of npx.',
        `${answer.greeting}\n${answer.file}`,
      );
    } finally {
      release();
      await registry.close();
    }
  },
};

export const sandboxDemo: Demo = {
  id: 'sandbox',
  title: 'A sandboxed server reads only its own paths',
  summary: 'Asks a server for two files, of which its sandbox allows one. It needs bubblewrap.',
  async run({ manager, folder, add, say, check }) {
    const name = 'demo-sandboxed';
    const entry = await sandboxedSample(folder);
    say('Starting a server with this setting.', `sandbox: { read: [${entry.sandbox.read}] }`);
    await add({ ...entry, name });
    const read = async (path: string) => {
      const { content } = await manager.callTool(publicName(name, 'read_file'), { path });
      return content.map((it) => ('text' in it ? it.text : '')).join('');
    };
    const inside = await read(INSIDE.path);
    check(inside === INSIDE.text, `It read ${INSIDE.path}.`, inside);
    say(`The host can read ${OUTSIDE.path}.`, await readFile(join(folder, OUTSIDE.path), 'utf8'));
    const outside = await read(OUTSIDE.path);
    check(outside.includes('ENOENT'), 'For the server, that file is not there.', outside);
  },
};

async function hashesIn(file: string): Promise<string> {
  const trees = Object.values((await readLockFile(file))?.trees ?? {});
  return trees
    .flatMap((tree) => (tree.ecosystem === 'npm' ? Object.entries(tree.packages) : []))
    .map(([at, it]) => `${at.split('/').at(-1)}@${it.version} ${it.integrity?.slice(0, 23)}…`)
    .join('\n');
}
