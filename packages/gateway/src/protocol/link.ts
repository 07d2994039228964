import type { CallerLimit } from '../caller-limit.js';
import type { WireTool } from '../tools/wire-tool.js';
import type { CallerNow, Send } from './messages.js';

/** How a client is linked. */
export interface Link {
  /** Sends what belongs to no request. */
  post: Send;
  callerNow: CallerNow;
  /** Names the conversation to extensions. */
  session?: string;
  /** True when other clients may have the same caller and session. */
  shared?: boolean;
  /** For a link that carries one call: its tool, if that has been looked up already. */
  tool?: WireTool | undefined;
  /** True when the manager's handlers put every question to this client. */
  isSole?: boolean;
  /** Where the client works, if it is a program of the user's on this machine. */
  directory?: string | undefined;
  /** Waits a while for `post` to have a way to the client. Default: it always has. */
  untilReachable?: () => Promise<unknown>;
  /** Bounds its requests in flight, where nothing else does. Default none. */
  limit?: CallerLimit;
  /** The least time between a request's last progress and its result. Default none. */
  progressGapMs?: number;
}
