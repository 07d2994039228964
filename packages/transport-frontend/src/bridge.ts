import { type Caller, extensionKey, ToolyardError } from '@toolyard/core';
import { type Channel, openLink } from './channel.js';
import { type HostMessage, PROTOCOL_VERSION, type UiMessage } from './messages.js';
import { Ui } from './ui.js';
import { uiMessageSchema } from './ui-message-schema.js';
import { UiRegistry } from './ui-registry.js';

/** Keeps a bridge's state for the transport alone. Its name is part of `FrontendBridge`'s released type. */
export const ROSTER = Symbol('UI registry');

const MAX_UIS_ON_A_CHANNEL = 1000;

/** How a bridge behaves. */
export interface FrontendBridgeOptions {
  /** How long a call waits for a UI, and a departed UI's tools stay listed. Default 5,000. */
  waitMs?: number;
}

/** What the UI on one channel may do. The host decides this, never the UI. */
export interface AttachOptions {
  /**
   * It gets only this caller's calls and, with `per`, belongs to this caller's instance. Default: any
   * call to a shared extension, and the host's own to one with `per`.
   */
  caller?: Caller;
  /** It gets only calls made with this `session`. Default: any call. */
  session?: string;
  /** The names of the extensions that it may answer for. Default: all. */
  extensions?: readonly string[];
  /** False lets it answer the config's tools but add none. Default true. */
  mayDeclare?: boolean;
}

/** Where UIs and `frontend` extensions meet. */
export interface FrontendBridge {
  /** Serves the UI at the other end, until the channel closes or the returned function is called. */
  attach(channel: Channel, options?: AttachOptions): () => void;
  readonly [ROSTER]: UiRegistry;
}

/** Makes a bridge, to be given to `frontend({ bridge })`. */
export function frontendBridge({ waitMs = 5000 }: FrontendBridgeOptions = {}): FrontendBridge {
  if (!(waitMs >= 0)) {
    throw new ToolyardError('CONFIG_INVALID', '`waitMs` must be 0 or more milliseconds.');
  }
  const registry = new UiRegistry(waitMs);
  return {
    attach: (channel, options = {}) => attach(registry, channel, options),
    [ROSTER]: registry,
  };
}

function attach(registry: UiRegistry, channel: Channel, options: AttachOptions): () => void {
  const caller = options.caller && { id: options.caller.id, tenant: options.caller.tenant };
  if (caller && (typeof caller.id !== 'string' || caller.id === '')) {
    const message = 'The caller of a UI needs an "id" that is text and not empty.';
    throw new ToolyardError('INVALID_ARGUMENTS', message);
  }
  const allowed = options.extensions?.map((name) => extensionKey(name));
  const uis = new Map<string, Ui>();
  const link = openLink<HostMessage>(channel, { message: receive, close: detach });

  function receive(raw: Record<string, unknown>): void {
    if (raw.toolyard !== PROTOCOL_VERSION) {
      const versions = `version ${raw.toolyard} of the bridge protocol, and the host ${PROTOCOL_VERSION}`;
      refuse(raw.client, `The UI speaks ${versions}. Use the client of the host's release.`);
      return;
    }
    const parsed = uiMessageSchema.safeParse(raw);
    if (!parsed.success) {
      const [issue] = parsed.error.issues;
      refuse(raw.client, `The host ignored a message: ${issue?.path.join('.')}: ${issue?.message}`);
      return;
    }
    const message = parsed.data;
    if (message.type === 'hello') hello(message);
    else if (message.type === 'bye') leave(uis.get(message.client));
    else uis.get(message.client)?.receive(message);
  }

  function hello({ client, extension, answers, declares }: UiMessage & { type: 'hello' }): void {
    const key = extensionKey(extension);
    if (allowed && !allowed.includes(key)) {
      refuse(client, `The host does not let this UI answer for "${extension}".`);
      return;
    }
    // A port can outlive its page, so a new client of the same extension is a reload.
    for (const old of uis.values()) {
      if ((old.key === key) !== (old.client === client)) leave(old);
    }
    if (uis.size >= MAX_UIS_ON_A_CHANNEL && !uis.has(client)) {
      refuse(client, `One channel may answer for at most ${MAX_UIS_ON_A_CHANNEL} extensions.`);
      return;
    }
    const ui = uis.get(client) ?? new Ui(key, caller, options.session, client, link);
    uis.set(client, ui);
    ui.answers = new Set(answers);
    ui.declares = options.mayDeclare === false ? [] : declares;
    registry.hello(ui);
  }

  function refuse(client: unknown, message: string): void {
    if (typeof client === 'string') link.send({ type: 'refused', client, message });
  }

  function leave(ui: Ui | undefined): void {
    if (!ui) return;
    uis.delete(ui.client);
    registry.leave(ui);
  }

  function detach(): void {
    link.release();
    for (const ui of uis.values()) leave(ui);
  }

  link.send({ type: 'attached' });
  return detach;
}
