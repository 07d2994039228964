import { once } from 'node:events';
import { createServer, type IncomingMessage } from 'node:http';
import type { AddressInfo } from 'node:net';
import { json } from 'node:stream/consumers';
import { onTestFinished } from 'vitest';
import { violations } from './provider-rules.js';

export interface ChatRequest {
  model: string;
  messages: { role: string; content: unknown }[];
  tools?: { function: { name: string; strict?: boolean; parameters: Record<string, unknown> } }[];
}

type Respond = (
  body: ChatRequest,
  request: IncomingMessage,
) => [status: number, body: unknown, headers?: object] | Promise<never>;

/** A loopback server that ends with the test. Gives its base URL. */
export async function serve(respond: Respond): Promise<string> {
  const server = createServer(async (request, response) => {
    const [status, body, headers] = await respond((await json(request)) as ChatRequest, request);
    response.writeHead(status, { 'content-type': 'application/json', ...headers });
    response.end(typeof body === 'string' ? body : JSON.stringify(body));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => {
    server.closeAllConnections();
    server.close();
  });
  return `http://127.0.0.1:${(server.address() as AddressInfo).port}/v1`;
}

export function completion(message: object, finish_reason = 'stop'): object {
  return {
    id: `chatcmpl-${crypto.randomUUID()}`,
    object: 'chat.completion',
    created: 0,
    model: 'scripted',
    choices: [
      { index: 0, message: { role: 'assistant', content: null, ...message }, finish_reason },
    ],
    usage: { prompt_tokens: 1, completion_tokens: 1, total_tokens: 2 },
  };
}

/** Makes these calls, one a turn, then answers with their results. Refuses tools as OpenAI does. */
export function scriptedModel(calls: [name: string, args: object][]): Promise<string> {
  return serve(({ messages, tools = [] }) => {
    const faults = tools.flatMap(({ function: { strict, parameters } }) =>
      violations(strict ? 'openai-strict' : 'openai', parameters),
    );
    const results = messages.filter(({ role }) => role === 'tool').map(({ content }) => content);
    const [name, args] = calls[results.length] ?? [];
    if (name && !tools.some((tool) => tool.function.name === name))
      faults.push(`${name} was not offered`);
    if (faults.length > 0) return [400, { error: { message: faults.join('; ') } }];
    if (!name) return [200, completion({ content: results.join('\n') })];
    const call = {
      id: `call_${results.length}`,
      type: 'function',
      function: { name, arguments: JSON.stringify(args) },
    };
    return [200, completion({ tool_calls: [call] }, 'tool_calls')];
  });
}
