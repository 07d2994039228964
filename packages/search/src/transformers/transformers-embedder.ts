import { join } from 'node:path';
import type { Store } from '@toolyard/core';
import { fileStore, toolyardHome } from '@toolyard/sdk/node';
import type { Embedder } from '../embedder.js';
import { loadModel } from './load-model.js';
import { cachingVectors } from './vector-cache.js';

/** Options of the embedder that runs on this machine. */
export interface TransformersOptions {
  /** A Hugging Face name, or a folder, of a mean-pooled ONNX model. Default `Xenova/all-MiniLM-L6-v2`. */
  model?: string;
  /** Where models are downloaded to. Default `models` in Toolyard's home. */
  folder?: string;
  /** Where the vectors of tools are cached. Default: files under `vectors` in Toolyard's home. */
  store?: Store;
  /** Told, once, if the store fails and vectors go uncached. */
  onWarning?: (message: string) => void;
}

/** Loads an embedding model with `@huggingface/transformers`; rejects with how to install that. */
export async function transformersEmbedder({
  model = 'Xenova/all-MiniLM-L6-v2',
  folder = join(toolyardHome(), 'models'),
  store = fileStore(join(toolyardHome(), 'vectors')),
  onWarning,
}: TransformersOptions = {}): Promise<Embedder> {
  const embedQuery = await loadModel(model, folder);
  const embedTool = cachingVectors(embedQuery, { model, store, onWarning });
  return {
    async embed(texts, kind) {
      // Queries are the user's own words, and are never saved.
      const embed = kind === 'query' ? embedQuery : embedTool;
      const vectors: Float32Array[] = [];
      // On a CPU a batch gains little, and pads every text to the longest.
      for (const text of texts) vectors.push(await embed(text));
      return vectors;
    },
  };
}
