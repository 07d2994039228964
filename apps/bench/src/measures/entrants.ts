import type { Entrant } from '../measure.js';

export const barePipe: Entrant = { label: 'Bare pipe', module: 'bare-pipe' };
export const stockClient: Entrant = { label: 'Stock client', module: 'stock-client' };
export const toolyard: Entrant = { label: 'Toolyard', module: 'toolyard' };

export const aiSdk: Entrant = { label: 'AI SDK', module: 'ai-sdk', peer: true };
export const mastra: Entrant = { label: 'Mastra', module: 'mastra', peer: true };

/** The five peers as they come. */
export const peers: readonly Entrant[] = [
  aiSdk,
  { label: 'LangChain', module: 'langchain', peer: true },
  mastra,
  { label: 'mcp-use', module: 'mcp-use', peer: true },
  { label: 'OpenAI Agents', module: 'openai-agents', peer: true },
];

/** The same entrant with the settings that make it quickest on these servers. */
export function tuned(entrant: Entrant): Entrant {
  return { ...entrant, label: `${entrant.label}, tuned`, variant: 'tuned' };
}
