import type { CallToolResult, ReadResourceResult } from '@modelcontextprotocol/client';
import type { AppBridge } from '@modelcontextprotocol/ext-apps/app-bridge';
import type { Failure } from '../../../server/protocol.js';
import { pretty } from '../../link/json.js';
import type { Link } from '../../link/link.js';

const LONGEST_WISH = 20_000;

/** Something that an app may do only if the user agrees. */
export interface Wish {
  kind: 'link' | 'message';
  text: string;
}

/** The part of the page that stands around an app. */
export interface Surroundings {
  /** Resolves with whether the user had it done. */
  ask(wish: Wish): Promise<boolean>;
  log(level: string, text: string): void;
  showContext(text: string): void;
}

/** Answers an app's requests. The server decides on its calls and reads, and the user on the rest. */
export function serveRequests(
  bridge: AppBridge,
  link: Link,
  app: string,
  page: Surroundings,
): void {
  const refused = (what: string) => (failure: Failure) => {
    page.log('warning', `${what}: ${failure.message}`);
    throw new Error(failure.message);
  };
  async function wishFor(kind: Wish['kind'], text: string): Promise<{ isError?: boolean }> {
    if (text.length > LONGEST_WISH) throw new Error(`It is over ${LONGEST_WISH} characters.`);
    return (await page.ask({ kind, text })) ? {} : { isError: true };
  }

  // Results are passed on as their server sent them.
  bridge.oncalltool = ({ name, arguments: args = {} }, { mcpReq: { signal } }) =>
    link
      .request('callFromApp', { app, name, args }, { signal })
      .then((result) => result as CallToolResult, refused('tools/call'));
  bridge.onreadresource = ({ uri }, { mcpReq: { signal } }) =>
    link
      .request('readFromApp', { app, uri }, { signal })
      .then((result) => result as ReadResourceResult, refused('resources/read'));
  bridge.onopenlink = async ({ url }) => {
    const address = URL.canParse(url) ? new URL(url) : undefined;
    if (address?.protocol === 'https:' || address?.protocol === 'http:') {
      return wishFor('link', address.href);
    }
    return refused('ui/open-link')({ message: 'Only an http or https address can be opened.' });
  };
  bridge.onmessage = async ({ content }) => {
    const text = textOf(content);
    return text.trim() ? wishFor('message', text) : { isError: true };
  };
  bridge.onupdatemodelcontext = async ({ content = [], structuredContent: data }) => {
    const text = [textOf(content), data && pretty(data)].filter(Boolean).join('\n');
    await link.request('setAppContext', { app, text }).catch(refused('ui/update-model-context'));
    page.showContext(text);
    return {};
  };
  bridge.addEventListener('loggingmessage', ({ level, data }) =>
    page.log(level, typeof data === 'string' ? data : pretty(data)),
  );
}

/** The chat takes only text, so any other part is named in its place. */
function textOf(parts: readonly { type: string; text?: string }[]): string {
  return parts.map(({ type, text }) => text ?? `[${type} left out]`).join('\n');
}
