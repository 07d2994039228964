import { existsSync } from 'node:fs';
import { mkdtemp, rename, rm } from 'node:fs/promises';
import { join } from 'node:path';

const HUB_NAME = /^\w[\w.-]*(\/\w[\w.-]*)?$/;

/**
 * Loads a model from the cache in `folder`. If its copy there cannot be loaded, it is downloaded
 * again, and the old copy goes only once the new one has loaded.
 */
export async function loadOrDownloadAgain<Model>(
  model: string,
  folder: string,
  load: (cacheFolder: string) => Promise<Model>,
): Promise<Model> {
  const copy = join(folder, model);
  const wasCached = HUB_NAME.test(model) && existsSync(copy);
  try {
    return await load(folder);
  } catch (error) {
    if (!wasCached) throw error;
    const fresh = await mkdtemp(join(folder, '.download-'));
    try {
      // The first error says what is wrong with the copy. A second may only say that we are offline.
      const loaded = await load(fresh).catch(() => Promise.reject(error));
      if (existsSync(join(fresh, model))) {
        await rm(copy, { recursive: true, force: true });
        await rename(join(fresh, model), copy);
      }
      return loaded;
    } finally {
      await rm(fresh, { recursive: true, force: true });
    }
  }
}
