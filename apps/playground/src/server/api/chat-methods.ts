import * as z from 'zod';
import { runTurn } from '../chat/run-turn.js';
import { type Context, method, type Request } from './method.js';

const none = z.object({});
const endpoint = z.object({
  baseUrl: z.string().trim(),
  model: z.string().trim().min(1, 'name a model'),
  apiKey: z.string().trim(),
  timeout: z
    .number('must be a number of seconds, above 0 and at most 86400')
    .positive()
    .max(86_400),
});

/** A tool loop with any endpoint that speaks Chat Completions. The feed tells pages how it goes. */
export function chatMethods(context: Context) {
  const { chat, conversation } = context;
  const takeTurn = ({ signal, session }: Request) =>
    conversation.takeTurn((stop) =>
      runTurn({ ...context, session, signal: AbortSignal.any([signal, stop]) }),
    );

  return {
    setChatEndpoint: method(endpoint, (settings) => chat.set(settings)),
    chat: method(z.object({ text: z.string() }), ({ text }, request) => {
      conversation.say(text);
      return takeTurn(request);
    }),
    retryChat: method(none, (_, request) => {
      conversation.rewind();
      return takeTurn(request);
    }),
    stopChat: method(none, () => conversation.stop()),
    clearChat: method(none, () => conversation.clear()),
  };
}
