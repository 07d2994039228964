export { type KeySources, modelFromConfig } from './endpoint/model-from-config.js';
export {
  type AssistantMessage,
  type ChatModel,
  type EndpointOptions,
  openaiCompatibleModel,
} from './endpoint/openai-compatible-model.js';
export type { FrameworkOptions } from './framework-options.js';
export { type AnthropicTools, anthropicTools } from './providers/anthropic.js';
export { type GeminiTools, geminiTools } from './providers/gemini.js';
export type { ModelTools } from './providers/model-tools.js';
export {
  type OpenaiOptions,
  type OpenaiResponsesTools,
  type OpenaiTools,
  openaiResponsesTools,
  openaiTools,
} from './providers/openai.js';
export type { Loss } from './schema/convert-schema.js';
export type { Provider } from './schema/dialects.js';
export type { ToolSource, ToolsOptions } from './toolbox.js';
