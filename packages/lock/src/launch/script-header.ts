import { existsSync } from 'node:fs';
import * as z from 'zod';
import { loadToml, textOf } from '../local-files.js';
import { NotLockable } from './reading.js';

const BLOCK = /^# \/\/\/ script\r?\n((?:#(?: .*)?\r?\n)*)# \/\/\/\r?$/m;

const headerSchema = z.object({
  dependencies: z.array(z.string()).default([]),
  'requires-python': z.string().optional(),
  tool: z.object({ uv: z.unknown().optional() }).optional(),
});

/** What a Python script says that it needs. */
export type ScriptHeader = z.output<typeof headerSchema>;

/** Refuses a script that tells uv more than its header's list does. */
export function requirePlainHeader(path: string, header: ScriptHeader | undefined): void {
  if (header && (header.tool?.uv !== undefined || existsSync(`${path}.lock`)))
    throw new NotLockable('Its script has a lock file or [tool.uv] settings of its own.');
}

/** The `# /// script` block of PEP 723, if the file is there and has one. */
export async function readScriptHeader(path: string): Promise<ScriptHeader | undefined> {
  return headerIn((await textOf(path)) ?? '');
}

/** The same in a script's text. */
export async function headerIn(text: string): Promise<ScriptHeader | undefined> {
  const block = BLOCK.exec(text)?.[1];
  if (block === undefined) return undefined;
  const toml = await loadToml();
  try {
    return headerSchema.parse(toml.parse(block.replace(/^# ?/gm, '')));
  } catch {
    throw new NotLockable('The "# /// script" block of its script is not valid.');
  }
}
