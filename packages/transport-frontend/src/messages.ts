import type { CallNotification, JsonObject, Tool } from '@toolyard/core';

/** Every message has this as its member `toolyard`, which also tells it from other traffic. */
export const PROTOCOL_VERSION = 1;

/** What a UI sends. A `hello` with a `client` that is already known only updates its tools. */
export type UiMessage =
  | { type: 'hello'; client: string; extension: string; answers: string[]; declares: Tool[] }
  | { type: 'bye'; client: string }
  | { type: 'notify'; client: string; id: number; notification: CallNotification }
  | { type: 'return'; client: string; id: number; value?: unknown }
  | { type: 'throw'; client: string; id: number; message: string };

/** What the bridge sends. `attached` asks for a `hello`, in case one came before anybody listened. */
export type HostMessage =
  | { type: 'attached' }
  | { type: 'refused'; client: string; message: string }
  | { type: 'call'; client: string; id: number; tool: string; args: JsonObject }
  | { type: 'cancel'; client: string; id: number; code: string };
