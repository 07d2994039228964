import { completion, serve } from './endpoint.js';

/** Makes all these calls in one reply, as `c0`, `c1` and so on, then answers with their results. */
export function modelThatCalls(...calls: [name: string, args: object][]): Promise<string> {
  return serve(({ messages }) => {
    const results = messages.filter(({ role }) => role === 'tool').map(({ content }) => content);
    if (results.length > 0) return [200, completion({ content: results.join('\n') })];
    const tool_calls = calls.map(([name, args], place) => ({
      id: `c${place}`,
      type: 'function',
      function: { name, arguments: JSON.stringify(args) },
    }));
    return [200, completion({ tool_calls }, 'tool_calls')];
  });
}

/** An endpoint of the Responses API that answers with each tool's `strict`, as JSON. */
export function modelThatTellsStrictness(): Promise<string> {
  return serve(({ tools = [] }) => {
    const text = JSON.stringify(tools.map((tool) => Reflect.get(tool, 'strict')));
    const content = [{ type: 'output_text', text, annotations: [] }];
    const output = [{ type: 'message', id: 'msg_1', role: 'assistant', content }];
    const usage = { input_tokens: 1, output_tokens: 1 };
    return [
      200,
      { id: 'resp_1', object: 'response', created_at: 0, model: 'scripted', output, usage },
    ];
  });
}
