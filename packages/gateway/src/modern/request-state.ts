import { randomBytes } from 'node:crypto';

const MARK = 'toolyard.';
const PREFIX = `${MARK}1.`;

/** A `requestState` of the gateway's own, which cannot be guessed. */
export function newState(): string {
  return PREFIX + randomBytes(24).toString('base64url');
}

/** Whether a `requestState` is the gateway's own, and not an extension's. */
export function isOwnState(state: string): boolean {
  return state.startsWith(PREFIX);
}

/** An extension's state as a client gets it: unchanged, unless it would pass for the gateway's own. */
export function escapeState(state: unknown): unknown {
  return typeof state === 'string' && state.startsWith(MARK) ? MARK + state : state;
}

export function unescapeState(state: string): string {
  return state.startsWith(MARK + MARK) ? state.slice(MARK.length) : state;
}
