import { createHash } from 'node:crypto';
import { mkdir, readdir, readFile, rm } from 'node:fs/promises';
import { basename, join } from 'node:path';
import { ToolyardError } from '@toolyard/core';
import { ifMissing, withFileLock, writeFileAtomic } from '@toolyard/sdk/node';
import { z } from 'zod';

const VERSION = 1;
const Keys = z.array(z.string()).min(2);
const Backup = z.object({
  /** The client's file. */
  file: z.string(),
  /** The configs that its gateway serves. */
  configs: z.array(z.string()),
  /** The keys that lead to the gateway's entry. */
  entry: Keys,
  /** The keys that lead to each entry that was taken out. */
  taken: z.array(Keys),
  /** The file without the gateway, in base64. Absent if there was none. */
  original: z.base64().optional(),
  /** The outermost folder that had to be made for the file. */
  madeFolder: z.string().optional(),
  /** The text that was written. */
  installed: z.string(),
  /** The SHA-256 of each content of the file in which there is nothing to keep but `original`. */
  digests: z.array(z.string()),
});

/** All that is needed to undo an install. */
export type Backup = z.infer<typeof Backup>;

/** The backups of one client's files, in Toolyard's home. They hold the secrets of those files. */
export class Backups {
  readonly #folder: string;

  constructor(
    home: string,
    private readonly client: string,
  ) {
    this.#folder = join(home, 'installs');
  }

  /** Variables such as `CODEX_HOME` give a client several files, each with its own backup. */
  pathOf(file: string): string {
    return join(this.#folder, `${this.client}.${digestOf(file).slice(0, 12)}.json`);
  }

  /** Keeps other installs and uninstalls of this client waiting. */
  async withLock<Result>(work: () => Promise<Result>): Promise<Result> {
    await mkdir(this.#folder, { recursive: true, mode: 0o700 });
    return withFileLock(join(this.#folder, this.client), work);
  }

  get(file: string): Promise<Backup | undefined> {
    return read(this.pathOf(file));
  }

  /** The files that have a backup. */
  async files(): Promise<string[]> {
    const names = (await readdir(this.#folder).catch(ifMissing)) ?? [];
    const own = names.filter(
      (name) => name.startsWith(`${this.client}.`) && name.endsWith('.json'),
    );
    const backups = await Promise.all(own.map((name) => read(join(this.#folder, name))));
    return backups.flatMap((backup) => backup?.file ?? []);
  }

  save(backup: Backup): Promise<void> {
    const text = `${JSON.stringify({ version: VERSION, ...backup }, null, 2)}\n`;
    return writeFileAtomic(this.pathOf(backup.file), text, { mode: 0o600 });
  }

  delete(file: string): Promise<void> {
    return rm(this.pathOf(file), { force: true });
  }

  /** Where `keep` puts the original. */
  keptPathOf({ file, original = '' }: Backup): string {
    const name = `${this.client}-${digestOf(original).slice(0, 12)}-${basename(file)}`;
    return join(this.#folder, name);
  }

  /** Saves the original as a plain file, for what could not be put back. Nothing removes it. */
  keep(backup: Backup): Promise<void> {
    const bytes = Buffer.from(backup.original ?? '', 'base64');
    return writeFileAtomic(this.keptPathOf(backup), bytes, { mode: 0o600 });
  }
}

export function digestOf(content: string | Uint8Array): string {
  return createHash('sha256').update(content).digest('hex');
}

async function read(path: string): Promise<Backup | undefined> {
  const text = await readFile(path, 'utf8').catch(ifMissing);
  if (text === undefined) return undefined;
  const unreadable = (reason: string) =>
    new ToolyardError(
      'CONFIG_INVALID',
      `Nothing was changed, because the backup ${path} ${reason}`,
    );
  const damaged = 'is damaged. It holds the entries that were taken: repair it or move it away.';
  let data: unknown;
  try {
    data = JSON.parse(text);
  } catch {
    // The parser's message would quote the text, which may be a secret.
    throw unreadable(damaged);
  }
  const { version } = Object(data);
  if (version > VERSION) throw unreadable('is of a later Toolyard. Upgrade this one.');
  const parsed = Backup.safeParse(data);
  if (version !== VERSION || !parsed.success) throw unreadable(damaged);
  return parsed.data;
}
