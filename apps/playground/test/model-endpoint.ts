import { json } from 'node:stream/consumers';
import * as z from 'zod';
import { serveOnLoopback } from '../../../test-support/osv-server.js';

const request = z.object({
  messages: z.array(z.object({ role: z.string(), content: z.string().nullish() })),
  tools: z.array(z.object({ function: z.object({ name: z.string() }) })),
});

/** A Chat Completions endpoint that makes one call, then repeats its result. */
export async function startModel(name: string, args: object) {
  const requests: { authorization?: string; tools: string[] }[] = [];
  const histories: object[][] = [];
  const url = await serveOnLoopback(async (incoming, response) => {
    const { messages, tools } = request.parse(await json(incoming));
    const { authorization } = incoming.headers;
    requests.push({ authorization, tools: tools.map((tool) => tool.function.name) });
    histories.push(messages);
    const last = messages.at(-1);
    const call = {
      id: 'c1',
      type: 'function',
      function: { name, arguments: JSON.stringify(args) },
    };
    const message =
      last?.role === 'tool'
        ? { role: 'assistant', content: `I was told: ${last.content} (${authorization})` }
        : { role: 'assistant', content: null, tool_calls: [call] };
    response.setHeader('content-type', 'application/json');
    response.end(JSON.stringify({ choices: [{ index: 0, message }] }));
  });
  return { baseUrl: `${url}/v1`, requests, histories };
}
