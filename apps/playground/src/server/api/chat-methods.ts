import { ToolyardError } from '@toolyard/core';
import { openaiTools, type ToolSource } from '@toolyard/models';
import { isForModel } from '@toolyard/sdk';
import { searchMode } from '@toolyard/search';
import * as z from 'zod';
import { type Context, method, type Request } from './method.js';

const MOST_ROUNDS = 12;
/** What Chat Completions accepts in one request. */
const MOST_TOOLS = 128;

/** A step of the model's turn. `index` counts the turn's tool calls. */
export type ChatEvent =
  | { type: 'text'; text: string }
  | { type: 'call'; index: number; tool: string; args: string }
  | { type: 'answer'; index: number; text: string; failed: boolean; durationMs: number };

const endpoint = z.object({
  baseUrl: z.string().trim(),
  model: z.string().trim().min(1, 'name a model'),
  apiKey: z.string().trim(),
});
const turn = z.object({ messages: z.array(z.record(z.string(), z.unknown())) });

/** A tool loop with any endpoint that speaks Chat Completions. */
export function chatMethods({ yard: { manager, search }, chat, masker }: Context) {
  async function converse(
    { messages: earlier }: z.output<typeof turn>,
    { signal, session, emit }: Request<ChatEvent>,
  ): Promise<object[]> {
    const messages: object[] = [...earlier];
    let index = 0;
    let failed = false;
    for (let round = 0; round < MOST_ROUNDS; round++) {
      const isLong = (await manager.listTools()).filter(isForModel).length > MOST_TOOLS;
      const offered = isLong ? searchMode(manager, { search }) : manager;
      const watched: ToolSource = {
        listTools: (options) => offered.listTools(options),
        async callTool(name, args, options) {
          // The model's service has no more need of a secret than the page has.
          const result = masker.maskForUse(await offered.callTool(name, args, options));
          failed = result.isError === true;
          return result;
        },
      };
      const { tools, run } = await openaiTools(watched, { signal, session });
      const reply = await chat.client.chat({ messages, tools, signal });
      messages.push(reply);
      if (reply.content) emit({ type: 'text', text: reply.content });
      if (!reply.tool_calls) return messages;

      for (const call of reply.tool_calls) {
        emit({ type: 'call', index, tool: call.function.name, args: call.function.arguments });
        const started = performance.now();
        failed = true;
        const answers = await run({ ...reply, tool_calls: [call] });
        const text = answers.map(({ content }) => content).join('\n');
        emit({ type: 'answer', index, text, failed, durationMs: performance.now() - started });
        messages.push(...answers);
        index++;
      }
    }
    const message = `The model was stopped after ${MOST_ROUNDS} rounds of tool calls. Ask for less at once.`;
    throw new ToolyardError('QUOTA_EXCEEDED', message);
  }

  return {
    setChatEndpoint: method(endpoint, (it) => chat.set(it.baseUrl, it.model, it.apiKey)),
    chat: method(turn, converse),
  };
}
