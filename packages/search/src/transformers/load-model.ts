import { messageOf, ToolyardError } from '@toolyard/core';
import { lazyImport } from '@toolyard/sdk';
import { loadOrDownloadAgain } from './fresh-download.js';

const LIBRARY = '@huggingface/transformers';
const loadLibrary = lazyImport(() => import(/* @vite-ignore */ /* webpackIgnore: true */ LIBRARY));

/** The part of the library that is used, so that building needs none of it. */
interface Library {
  pipeline(
    task: 'feature-extraction',
    model: string,
    options: { cache_dir: string; dtype: 'fp32' },
  ): Promise<
    (text: string, options: { pooling: 'mean'; normalize: true }) => Promise<{ data: Float32Array }>
  >;
}

/** Loads a model, downloading it into `folder` if need be, as a function from text to vector. */
export async function loadModel(
  model: string,
  folder: string,
): Promise<(text: string) => Promise<Float32Array>> {
  const library: Library = await loadLibrary().catch((cause: unknown) => {
    if (cause instanceof ToolyardError) throw cause;
    throw new ToolyardError(
      'CONFIG_INVALID',
      `Semantic search needs the optional package ${LIBRARY}. In a clone of Toolyard, run "npm run setup:embedder"; elsewhere, run "npm install --ignore-scripts ${LIBRARY}" where Toolyard is installed. (${messageOf(cause)})`,
      { cause },
    );
  });
  try {
    const extract = await loadOrDownloadAgain(model, folder, (cache_dir) =>
      library.pipeline('feature-extraction', model, { cache_dir, dtype: 'fp32' }),
    );
    return async (text) => (await extract(text, { pooling: 'mean', normalize: true })).data;
  } catch (cause) {
    throw new ToolyardError(
      'START_FAILED',
      `The embedding model ${model} could not be loaded. Check the network, and that it names a Hugging Face model or a folder with onnx/model.onnx. (${messageOf(cause)})`,
      { cause },
    );
  }
}
