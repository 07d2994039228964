import type { ServerResponse } from 'node:http';
import { json } from 'node:stream/consumers';
import * as z from 'zod';
import { serveOnLoopback } from '../../../test-support/osv-server.js';

const request = z.object({
  messages: z.array(z.object({ role: z.string(), content: z.string().nullish() })),
  tools: z.array(z.object({ function: z.object({ name: z.string() }) })).optional(),
});

/** A request of the chat, which the test answers when and how it likes. */
class Asked {
  constructor(
    readonly messages: z.output<typeof request>['messages'],
    readonly tools: z.output<typeof request>['tools'],
    readonly response: ServerResponse,
  ) {}

  /** Streams one chunk. */
  write(delta: object, finish_reason: string | null = null): void {
    const { response } = this;
    if (!response.headersSent) response.setHeader('content-type', 'text/event-stream');
    response.write(
      `data: ${JSON.stringify({ choices: [{ index: 0, delta, finish_reason }] })}\n\n`,
    );
  }

  end(delta: object, finishReason = 'stop'): void {
    this.write(delta, finishReason);
    this.response.end('data: [DONE]\n\n');
  }

  /** Streams each call as OpenAI does: its name, then its arguments in pieces. */
  call(...calls: [name: string, args: string][]): void {
    for (const [index, [name, args]] of calls.entries()) {
      const id = `call_${crypto.randomUUID()}`;
      this.write({ tool_calls: [{ index, id, function: { name, arguments: '' } }] });
      for (const piece of [args.slice(0, 5), args.slice(5)]) {
        this.write({ tool_calls: [{ index, function: { arguments: piece } }] });
      }
    }
    this.end({}, 'tool_calls');
  }
}

/** A Chat Completions endpoint. `asked` gives its next request. */
export async function startScriptedModel() {
  const queue = new TransformStream<Asked, Asked>();
  const [writer, reader] = [queue.writable.getWriter(), queue.readable.getReader()];
  const url = await serveOnLoopback(async (incoming, response) => {
    const { messages, tools } = request.parse(await json(incoming));
    await writer.write(new Asked(messages, tools, response));
  });
  const asked = async () => z.instanceof(Asked).parse((await reader.read()).value);
  return { baseUrl: `${url}/v1`, asked };
}
