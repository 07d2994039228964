// What the contract's types tell a program, and the mistakes that they catch. It is never run.
import {
  type CallContext,
  type ExtensionManager,
  type Handlers,
  isKnownContent,
  type Middleware,
  type ToolResult,
} from '@toolyard/core';
import type { PluginContext } from '@toolyard/sdk';
import { searchMode } from '@toolyard/search';

declare const manager: ExtensionManager;
declare const call: CallContext;
declare const plugin: PluginContext;
declare const result: ToolResult;

export const described = result.content.filter(isKnownContent).map((part): string => {
  switch (part.type) {
    case 'text':
      return part.text;
    case 'image':
    case 'audio':
      // @ts-expect-error Only a text is sure to have one.
      part.text.trim();
      return part.mimeType;
    case 'resource':
      return part.resource.uri;
    default:
      return part.uri;
  }
});

interface Query {
  path: string;
}
declare const query: Query;
manager.callTool('a', query);
manager.dispatchToolCall('a', query);
call.callTool('a', query);
plugin.call('a', query);
searchMode(manager).callTool('a', query);
export const redirect: Middleware = (_call, next) => next({ args: query });
// @ts-expect-error Arguments are an object.
manager.callTool('a', 'path');
// @ts-expect-error Nor are they a list.
manager.callTool('a', [query]);
// @ts-expect-error An `await` is missing.
manager.callTool('a', Promise.resolve(query));

export const handlers: Handlers = {
  elicitation: ({ message, requestedSchema }) => {
    // @ts-expect-error A message is text.
    message?.toFixed();
    return { action: 'decline', asked: message?.trim(), needed: requestedSchema?.required?.join() };
  },
  sampling: ({ messages = [], maxTokens = 100 }) => ({
    roles: messages.map(({ role }) => role.trim()),
    tokens: maxTokens * 2,
  }),
  roots: ({ _meta }) => ({ roots: [], token: _meta?.progressToken }),
};

result._meta?.['toolyard/truncated']?.next?.offset satisfies number | undefined;
result._meta?.['toolyard/failure']?.retryAfterMs satisfies number | undefined;
call.meta?.['toolyard/tenant'] satisfies string | undefined;
// @ts-expect-error A tenant is text.
manager.callTool('a', {}, { meta: { 'toolyard/tenant': 7 } });
