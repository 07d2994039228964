import { existsSync } from 'node:fs';
import { cp, mkdir, mkdtemp, readdir, readFile, rename, rm, writeFile } from 'node:fs/promises';
import { dirname, join, relative, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { ToolyardError } from '@toolyard/core';
import type { Session } from '../cli/session.js';
import { usageError } from '../cli/usage-error.js';

const KINDS = {
  transport: {
    name: /^[a-z][a-z0-9_-]{0,40}$/,
    rule: 'lower-case letters, digits, "-" and "_", such as websocket',
    next: (folder: string) => `cd ${folder} && npm install && npm test`,
  },
  plugin: {
    name: /^[a-z][a-z0-9_-]*\.[a-z][a-z0-9_-]*$/,
    rule: 'a namespace, a dot and a name in lower case, such as text.count',
    next: (folder: string) =>
      `add "plugins: { paths: [${folder}] }" to toolyard.yaml, and run "toolyard list"`,
  },
};

export async function scaffold(
  session: Session,
  kind: keyof typeof KINDS,
  name: string,
  folder = name,
  template?: 'connection' | 'request',
): Promise<void> {
  if (!KINDS[kind].name.test(name))
    throw usageError(`The name of a ${kind} is ${KINDS[kind].rule}.`);
  if (template && kind !== 'transport') throw usageError('--template is only for a transport.');
  const target = resolve(folder);
  if (existsSync(target) && (await readdir(target).catch(() => [target])).length > 0) {
    throw usageError(`${target} exists and is not an empty folder. Name another folder.`);
  }
  const layers = kind === 'transport' ? [kind, `${kind}-${template ?? 'connection'}`] : [kind];
  const vendor = fileURLToPath(new URL('../vendor', import.meta.url));
  if (kind === 'transport' && !existsSync(vendor)) {
    throw new ToolyardError(
      'UNAVAILABLE',
      'The packages that a transport builds on are not packed yet. Run "npm run setup" in the clone.',
    );
  }

  await mkdir(dirname(target), { recursive: true });
  const staging = await mkdtemp(`${target}.`);
  const draft = join(staging, 'draft');
  try {
    for (const layer of layers) await fillIn(layer, name, draft);
    if (kind === 'transport') await cp(vendor, join(draft, 'vendor'), { recursive: true });
    // A folder that is there may be the one in which the user's shell stands, so it is kept.
    if (existsSync(target)) await cp(draft, target, { recursive: true });
    else await rename(draft, target);
  } finally {
    await rm(staging, { recursive: true, force: true });
  }
  session.output.result(
    { kind, name, folder: target },
    () => `Wrote the ${kind} ${name} to ${target}.\nNext: ${KINDS[kind].next(folder)}`,
  );
}

async function fillIn(layer: string, name: string, folder: string): Promise<void> {
  const templates = fileURLToPath(new URL(`../templates/${layer}`, import.meta.url));
  for (const entry of await readdir(templates, { recursive: true, withFileTypes: true })) {
    if (!entry.isFile()) continue;
    const source = join(entry.parentPath, entry.name);
    const path = join(folder, relative(templates, source).replace(/\.tmpl$/, ''));
    await mkdir(dirname(path), { recursive: true });
    await writeFile(path, (await readFile(source, 'utf8')).replaceAll('__NAME__', name));
  }
}
