import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { messageOf } from '@toolyard/core';
import { hasCode } from '@toolyard/sdk/node';

/** Writes a new `toolyard.yaml` that only its owner can read, with a number if that name is taken. */
export async function saveNewFile(folder: string, text: string): Promise<string> {
  for (let count = 1; ; count++) {
    const file = join(folder, count === 1 ? 'toolyard.yaml' : `toolyard-${count}.yaml`);
    try {
      await writeFile(file, text, { flag: 'wx', mode: 0o600 });
      return file;
    } catch (cause) {
      if (hasCode(cause, 'EEXIST')) continue;
      const mend = 'Download it, or start the playground in another folder.';
      throw new Error(`It could not be saved (${messageOf(cause)}). ${mend}`, { cause });
    }
  }
}
