import * as z from 'zod';
import { runTurn } from '../chat/run-turn.js';
import type { ContextStep } from '../chat/steps.js';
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
  const { chat, conversations, apps, masker } = context;
  function takeTurn({ signal, asker, chatKey }: Request): Promise<void> {
    const conversation = conversations.of(chatKey);
    return conversation.takeTurn((stop) =>
      runTurn({ ...context, conversation, asker, signal: AbortSignal.any([signal, stop]) }),
    );
  }

  return {
    setChatEndpoint: method(endpoint, (settings) => chat.set(settings)),
    chat: method(z.object({ text: z.string() }), ({ text }, request) => {
      const shown = apps.ofChat(request.chatKey);
      const contexts = shown.flatMap(({ tool, context: told }): ContextStep[] =>
        told ? [{ type: 'context', tool: tool.name, text: masker.maskForUse(told) }] : [],
      );
      conversations.of(request.chatKey).say(text, contexts);
      for (const app of shown) app.context = undefined;
      return takeTurn(request);
    }),
    retryChat: method(none, (_, request) => {
      conversations.of(request.chatKey).rewind();
      return takeTurn(request);
    }),
    setCodeMode: method(z.object({ on: z.boolean() }), ({ on }, { chatKey }) =>
      conversations.of(chatKey).setCodeMode(on),
    ),
    stopChat: method(none, (_, { chatKey }) => conversations.of(chatKey).stop()),
    clearChat: method(none, (_, { chatKey }) => conversations.of(chatKey).clear()),
  };
}
