import type { Provider } from './schema/dialects.js';
import type { ToolsOptions } from './toolbox.js';

/** Options of the adapters for agent frameworks. */
export interface FrameworkOptions extends ToolsOptions {
  /** Whose rules and limit apply. Default: those of OpenAI and Anthropic together. */
  provider?: Provider;
}
