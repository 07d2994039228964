import type { Handlers, ListOptions, ScopeOptions } from '../contract/index.js';
import type { Conversation } from '../conversation.js';
import { canonicalText } from '../json-object.js';
import { extensionKey } from '../naming/public-name.js';
import { ownerFor, ownerKey } from '../owners.js';
import type { Services } from '../services.js';
import { ToolyardError } from '../toolyard-error.js';

/** The conversations that have a scope, by caller and session. */
export class Conversations {
  readonly #open = new Map<string, Conversation>();

  constructor(private readonly services: Services) {}

  find(asker: ListOptions): Conversation | undefined {
    if (this.#open.size === 0 || asker.session === undefined) return undefined;
    return this.#open.get(ownerKey(ownerFor('session', asker)));
  }

  /** Scopes that are open on one session at the same time are one conversation. */
  open(options: ScopeOptions): Conversation {
    const key = ownerKey(ownerFor('session', options));
    const { workingDirectory: base } = this.services;
    const { handlers = this.services.handlers } = options;
    const workingDirectory = options.workingDirectory && absolute(options.workingDirectory, base);
    const folders =
      options.roots ??
      (workingDirectory && !options.handlers?.watchRoots ? [workingDirectory] : undefined);
    const uris = folders?.map((folder) => fileUrl(folder, workingDirectory || base));
    const keys = options.extensions?.map(extensionKey).sort();
    const fingerprint = canonicalText([keys, workingDirectory, uris]);
    const conversation = this.#open.get(key) ?? {
      key,
      extensions: keys && new Set(keys),
      services: {
        ...(workingDirectory && { workingDirectory }),
        ...(options.handlers && { handlers }),
        ...(uris && { handlers: withRoots(handlers, uris) }),
      },
      fingerprint,
      handlers,
      scopes: 0,
    };
    if (conversation.fingerprint !== fingerprint || conversation.handlers !== handlers) {
      const message = `The session "${options.session}" has a scope with other extensions, folders or handlers. Close that first, or use another session.`;
      throw new ToolyardError('NAME_CONFLICT', message);
    }
    conversation.scopes++;
    this.#open.set(key, conversation);
    return conversation;
  }

  /** Says whether this has ended the conversation. */
  close(conversation: Conversation): boolean {
    return --conversation.scopes === 0 && this.#open.delete(conversation.key);
  }
}

function withRoots(handlers: Handlers | undefined, uris: string[]): Handlers {
  const capabilities = handlers?.capabilities && { ...handlers.capabilities, roots: {} };
  const roots = () => ({ roots: uris.map((uri) => ({ uri })) });
  return { ...handlers, roots, capabilities, watchRoots: undefined };
}

function absolute(path: string, base: string): string {
  return /^([/\\]|[a-z]:[/\\])/i.test(path) ? path : `${base.replace(/[/\\]$/, '')}/${path}`;
}

function fileUrl(folder: string, base: string): string {
  if (folder.startsWith('file:')) return folder;
  const path = absolute(folder, base);
  const parts = path.split(path.startsWith('/') ? '/' : /[/\\]/);
  const encoded = parts.map((part) => encodeURIComponent(part).replaceAll('%3A', ':')).join('/');
  return new URL(
    path.startsWith('\\\\') ? `file:${encoded}` : `file:///${encoded.replace(/^\/+/, '')}`,
  ).href;
}
