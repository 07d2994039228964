import type { EntryFile } from '@toolyard/config/edit';
import { type SecretStore, ToolyardError } from '@toolyard/core';

/**
 * Writes a config together with its new secrets, or else neither. The secrets go first, so that a
 * gateway which watches the file finds them.
 */
export async function writeWithSecrets(
  file: Pick<EntryFile, 'write'>,
  secrets: ReadonlyMap<string, string>,
  store: SecretStore,
): Promise<void> {
  const stored: string[] = [];
  try {
    await file.write(async () => {
      for (const [name, value] of secrets) {
        const current = await store.get(name);
        if (current === value) continue;
        if (current !== undefined) {
          throw new ToolyardError(
            'UNAVAILABLE',
            `The secret ${name} has just been set by something else, so nothing was changed. Try again.`,
          );
        }
        await store.set(name, value);
        stored.push(name);
      }
    });
  } catch (error) {
    await Promise.allSettled(stored.map((name) => store.delete(name)));
    throw error;
  }
}
