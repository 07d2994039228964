import type { ModelProvider } from './schema/dialects.js';
import type { ModelToolsOptions } from './toolbox.js';

/** Options of the adapters for agent frameworks. */
export interface FrameworkToolsOptions extends ModelToolsOptions {
  /** Whose rules and limit apply. Default: those of OpenAI and Anthropic together. */
  provider?: ModelProvider;
}
