import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { json } from 'node:stream/consumers';
import { createOpenAICompatible } from '@ai-sdk/openai-compatible';
import { generateText, stepCountIs, type ToolSet } from 'ai';
import { countTokens } from 'gpt-tokenizer';

/** One turn of the model, from the last tool result: a call, or else its answer to the user. */
export type Turn = (result: string) => [name: string, args: object] | string;

/** What a conversation cost, in tokens of o200k_base over the JSON that was sent each way. */
export interface Cost {
  turns: number;
  /** Summed over the turns, as a provider counts it: each request has the tools and all messages. */
  input: number;
  /** The part of `input` that is tool definitions. */
  definitions: number;
  output: number;
}

/** Has the AI SDK run a conversation against a loopback endpoint that plays these turns. */
export async function converse(prompt: string, tools: ToolSet, turns: readonly Turn[]) {
  const cost: Cost = { turns: 0, input: 0, definitions: 0, output: 0 };
  const tokensOf = (value: unknown): number => countTokens(JSON.stringify(value));
  const server = createServer(async (request, response) => {
    const body = (await json(request)) as { messages: { content: string }[]; tools: unknown };
    const move = turns[cost.turns++]?.(body.messages.at(-1)?.content ?? '') ?? '';
    const message = typeof move === 'string' ? { content: move } : calling(cost.turns, ...move);
    cost.definitions += tokensOf(body.tools);
    cost.input += tokensOf(body.tools) + tokensOf(body.messages);
    cost.output += tokensOf(message);
    const finish_reason = typeof move === 'string' ? 'stop' : 'tool_calls';
    response.setHeader('content-type', 'application/json');
    response.end(JSON.stringify({ choices: [{ message, finish_reason }] }));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  try {
    const baseURL = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
    const model = createOpenAICompatible({ name: 'loopback', baseURL })('scripted');
    const { text } = await generateText({ model, tools, prompt, stopWhen: stepCountIs(10) });
    return { answer: text, cost };
  } finally {
    server.closeAllConnections();
    server.close();
  }
}

function calling(turn: number, name: string, args: object): object {
  const call = { name, arguments: JSON.stringify(args) };
  return { tool_calls: [{ id: `call_${turn}`, type: 'function', function: call }] };
}
