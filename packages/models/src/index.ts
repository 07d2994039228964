export {
  type ModelFromConfigOptions,
  modelFromConfig,
  modelSection,
} from './endpoint/model-from-config.js';
export {
  type AssistantMessage,
  type ChatModel,
  type OpenaiCompatibleOptions,
  openaiCompatibleModel,
} from './endpoint/openai-compatible-model.js';
export type { FrameworkToolsOptions, NoticeOrigin } from './framework-options.js';
export { type AnthropicTools, anthropicTools } from './providers/anthropic.js';
export { type GeminiTools, geminiTools } from './providers/gemini.js';
export type { ModelTools } from './providers/model-tools.js';
export {
  type OpenaiResponsesTools,
  type OpenaiTools,
  type OpenaiToolsOptions,
  openaiResponsesTools,
  openaiTools,
} from './providers/openai.js';
export type { SchemaLoss } from './schema/convert-schema.js';
export type { ModelProvider } from './schema/dialects.js';
export type { ModelToolsOptions, ToolOutput, ToolSource } from './toolbox.js';
