import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { type ExtensionConfig, publicName, ToolyardError } from '@toolyard/core';
import * as z from 'zod';
import { demoServerPath } from '../samples/paths.js';
import type { Entries } from '../state/entries.js';
import type { Yard } from '../wiring/assemble.js';

/** Something that a demo did, or with `holds`, something that it checked. */
export interface DemoStep {
  text: string;
  /** What the manager or the server said. */
  evidence?: string;
  holds?: boolean;
}

const identity = z.object({
  label: z.string(),
  pid: z.number().int().min(2),
  variables: z.array(z.string()),
  keyHash: z.string().optional(),
});

/** What a demo works with. */
export interface Stage extends Pick<Yard, 'manager' | 'secrets' | 'protections'> {
  /** An empty folder that is removed when the demo ends. */
  folder: string;
  /** Adds an extension that is removed when the demo ends. */
  add(config: ExtensionConfig): Promise<void>;
  /** Asks an extension of the demo server about its process. */
  whoami(extension: string): Promise<z.output<typeof identity>>;
  say(text: string, evidence?: string): void;
  check(holds: boolean, text: string, evidence?: string): void;
}

/** A story that is played on a real manager. */
export interface Demo {
  id: string;
  title: string;
  summary: string;
  run(stage: Stage): Promise<void>;
}

/** An entry that runs the demo server. */
export function demoEntry(name: string, envs: Record<string, string> = {}): ExtensionConfig {
  const command = { cmd: process.execPath, args: [demoServerPath()] };
  const description = 'Added by a demo';
  return { type: 'stdio', name, description, ...command, envs: { LABEL: name, ...envs } };
}

/** Throws if a demo would replace one of the user's extensions. */
export function assertUnused(entries: Entries, name: string): void {
  if (!entries.has(name)) return;
  throw new ToolyardError('NAME_CONFLICT', `The demo needs the name "${name}". Rename yours.`);
}

/** Gives the function that runs a demo, and says whether all its checks held. Demos take turns. */
export function demoRunner(demos: readonly Demo[], yard: Yard, entries: Entries) {
  const { manager, secrets, protections } = yard;
  let queue: Promise<unknown> = Promise.resolve();

  async function play(id: string, emit: (step: DemoStep) => void): Promise<{ ok: boolean }> {
    const demo = demos.find((each) => each.id === id);
    if (!demo) throw new ToolyardError('NOT_FOUND', `There is no demo "${id}".`);
    const added = new Set<string>();
    const folder = await mkdtemp(join(tmpdir(), 'toolyard-demo-'));
    let ok = true;
    try {
      await demo.run({
        manager,
        secrets,
        protections,
        folder,
        async add(config) {
          assertUnused(entries, config.name);
          added.add(config.name);
          await manager.addExtension(config);
        },
        whoami: async (extension) =>
          identity.parse(
            (await manager.callTool(publicName(extension, 'whoami'))).structuredContent,
          ),
        say: (text, evidence) => emit({ text, evidence }),
        check(holds, text, evidence) {
          ok &&= holds;
          emit({ text, evidence, holds });
        },
      });
    } finally {
      await Promise.all([...added].map((name) => manager.removeExtension(name)));
      await rm(folder, { recursive: true, force: true });
    }
    return { ok };
  }

  return (id: string, emit: (step: DemoStep) => void): Promise<{ ok: boolean }> => {
    const playing = queue.then(() => play(id, emit));
    queue = Promise.allSettled([playing]);
    return playing;
  };
}
