import {
  type ExtensionManager,
  type Middleware,
  parseSection,
  ToolyardError,
} from '@toolyard/core';
import { z } from 'zod';
import { createSearch, type SearchOptions, type ToolSearch } from './create-search.js';
import { substitutes } from './substitutes.js';

/** What the `search` section of a config file asks for. */
export interface ConfiguredSearch {
  /** For the front of the manager's middleware. */
  middleware: Middleware[];
  /** Makes the search. `semantic` overrides the section's; the embedder is then loaded at once. */
  createSearch(
    manager: Pick<ExtensionManager, 'listTools' | 'model'>,
    options?: { semantic?: boolean } & Pick<SearchOptions, 'onWarning'>,
  ): Promise<ToolSearch>;
}

const flag = z.boolean('must be true or false').nullish();
const section = z.strictObject(
  {
    semantic: flag,
    embedding_model: z.string('must be the name or folder of a model').min(1).nullish(),
    final_choice: flag,
    // YAML 1.1 reads a bare `off` as false.
    substitutes: z
      .literal(['suggest', 'call', 'off', false], 'must be suggest, call or off')
      .nullish(),
  },
  'must be a map with only semantic, embedding_model, final_choice and substitutes',
);

/** Reads the `search` section, which may be absent. Throws `CONFIG_INVALID`. */
export function searchFromConfig(raw: unknown): ConfiguredSearch {
  const config = parseSection('search', section, raw ?? {});
  const mode = config.substitutes ?? 'suggest';
  return {
    middleware: mode && mode !== 'off' ? [substitutes({ call: mode === 'call' })] : [],
    async createSearch(manager, { semantic = config.semantic, onWarning } = {}) {
      if (config.final_choice && !manager.model) {
        throw new ToolyardError(
          'CONFIG_INVALID',
          'search.final_choice needs a model. Add a model section with base_url and name.',
        );
      }
      return createSearch(manager, {
        embedder: semantic
          ? await loadEmbedder(config.embedding_model ?? undefined, onWarning)
          : undefined,
        model: config.final_choice ? manager.model : undefined,
        onWarning,
      });
    },
  };
}

async function loadEmbedder(model: string | undefined, onWarning: SearchOptions['onWarning']) {
  const { transformersEmbedder } = await import('./transformers/index.js');
  return transformersEmbedder({ model, onWarning });
}
