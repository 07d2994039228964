import { openaiTools, type ToolSource } from '@toolyard/models';
import { searchMode } from '@toolyard/search';
import { countTokens } from 'gpt-tokenizer';
import type { Data } from './data.js';
import { managerOf } from './manager-of.js';
import type { Figure } from './report.js';

/** The o200k tokens of all real tools as JSON, against search mode with one search. */
export async function* tokens({ servers }: Data): AsyncGenerator<Figure> {
  const manager = await managerOf(servers);
  const mode = searchMode(manager);
  const size = async (source: ToolSource) =>
    countTokens(JSON.stringify((await openaiTools(source, { maxTools: Infinity })).tools));
  const tools = await manager.listTools();
  let answers = 0;
  for (const { originalName, description } of tools) {
    const query = (description || originalName).slice(0, 100);
    answers += countTokens((await mode.callTool('search_tools', { query })).content[0]?.text ?? '');
  }
  const [all, listed, answer] = [
    await size(manager),
    await size(mode),
    Math.round(answers / tools.length),
  ];
  yield { name: `Tokens of all ${tools.length} tools`, value: all };
  yield { name: 'Tokens of the list in search mode', value: listed };
  yield { name: 'Tokens of a search_tools answer, mean', value: answer };
  yield { name: 'Share saved, with one search', value: 1 - (listed + answer) / all };
  await manager.close();
}
