import { type ExtensionManager, type Middleware, ToolyardError } from '@toolyard/core';
import { lazyImport } from '@toolyard/sdk';
import { defineSection, type SectionArgument } from '@toolyard/sdk/sections';
import { z } from 'zod';
import { createSearch, type ToolSearch } from './create-search.js';
import type { SearchOptions } from './search-options.js';
import { substitutes } from './substitutes.js';

const loadTransformers = lazyImport(() => import('./transformers/index.js'));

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
const settings = z.strictObject(
  {
    semantic: flag.describe('Matches by meaning as well as by keywords. Default false.'),
    embedding_model: z
      .string('must be the name or folder of a model')
      .min(1)
      .nullish()
      .describe('The name or folder of the model for semantic.'),
    final_choice: flag.describe(
      'Lets the model of the model section choose from the shortlist. Default false.',
    ),
    // YAML 1.1 reads a bare `off` as false.
    substitutes: z
      .literal(['suggest', 'call', 'off', false], 'must be suggest, call or off')
      .nullish()
      .describe('What is done with similar tools when a tool is down. Default suggest.'),
  },
  'must be a map with only semantic, embedding_model, final_choice and substitutes',
);

/** The `search` section. */
export const searchSection = defineSection({
  name: 'search',
  schema: settings.prefault({}).describe('How tools are matched to a query.'),
  build: searchOf,
});

/** Reads the `search` section, which may be absent. Throws `CONFIG_INVALID`. */
export function searchFromConfig<const Given extends object>(
  raw: SectionArgument<Given, typeof searchSection.schema>,
): ConfiguredSearch {
  return searchOf(searchSection.parse(raw));
}

function searchOf(config: z.output<typeof settings>): ConfiguredSearch {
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
  const { transformersEmbedder } = await loadTransformers();
  return transformersEmbedder({ model, onWarning });
}
