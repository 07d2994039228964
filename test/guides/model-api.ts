import { type ChatRequest, completion, serve } from '../../packages/models/test/endpoint.js';
import { violations } from '../../packages/models/test/provider-rules.js';

interface Message {
  role: string;
  content: unknown;
  tool_call_id?: string;
  tool_calls?: { id: string }[];
}

/**
 * A stand-in for OpenAI's Chat Completions, which gives its base URL. Its model lists a folder,
 * reads the first file there and answers with that text, so it knows only what the tools return.
 */
export function startModelApi(): Promise<string> {
  return serve((body, { method, url, headers }) => {
    if (`${method} ${url}` !== 'POST /v1/chat/completions') return refuse(404, 'Invalid URL.');
    if (!/^Bearer \S/.test(headers.authorization ?? '')) return refuse(401, 'No API key.');
    const faults = faultsOf(body);
    if (faults.length > 0) return refuse(400, faults.join(' '));

    const [listing, text] = body.messages.filter(({ role }) => role === 'tool');
    if (!listing) return call(body, 'list_directory', '.');
    if (!text) return call(body, 'read_text_file', /\[FILE\] (.*)/.exec(`${listing.content}`)?.[1]);
    return [200, completion({ content: `${text.content}`.trim() })];
  });
}

function call({ tools = [], messages }: ChatRequest, tool: string, path = ''): [number, object] {
  const name = tools.find((each) => each.function.name.endsWith(tool))?.function.name;
  if (!name) return [200, completion({ content: `I have no tool like ${tool}.` })];
  const id = `call_${messages.length}`;
  const made = { id, type: 'function', function: { name, arguments: JSON.stringify({ path }) } };
  return [200, completion({ tool_calls: [made] }, 'tool_calls')];
}

/** What the API refuses: no model, a message with no text, a bad schema, a call with no answer. */
function faultsOf({ model, messages, tools = [] }: ChatRequest): string[] {
  const faults = tools.flatMap((tool) => violations('openai', tool.function.parameters));
  if (!model) faults.push('You must provide a model parameter.');
  const open = new Set<string | undefined>();
  for (const { role, content, tool_call_id, tool_calls } of messages as Message[]) {
    if (typeof content !== 'string' && !tool_calls)
      faults.push(`A ${role} message has no content.`);
    if (role === 'tool' && !open.delete(tool_call_id)) faults.push('A tool message has no call.');
    for (const { id } of tool_calls ?? []) open.add(id);
  }
  return open.size > 0 ? [...faults, 'A tool call has no tool message.'] : faults;
}

function refuse(status: number, message: string): [number, object] {
  return [status, { error: { message, type: 'invalid_request_error', param: null, code: null } }];
}
