import type { ExtensionState } from '../contract/index.js';
import type { ToolyardError } from '../toolyard-error.js';
import type { Connection } from './connection.js';

/** Where an extension is in its life. docs/architecture.md has the diagram. */
export type State =
  /** Disabled. `cause` is set if its transport cancelled the start. */
  | { readonly name: 'stopped'; readonly cause?: ToolyardError }
  /** Lazy or unused. It starts when it is needed. */
  | { readonly name: 'idle' }
  /** Connecting, after `delayMs`. It is `unattended` if only a timer asked for it. */
  | { readonly name: 'starting'; readonly delayMs?: number; readonly unattended?: true }
  | { readonly name: 'ready'; readonly connection: Connection }
  /** Crashed, and waiting `delayMs` for its restart. */
  | { readonly name: 'backoff'; readonly error: ToolyardError; readonly delayMs: number }
  /** Connecting again, after `error` or because it was asked to. */
  | { readonly name: 'restarting'; readonly error?: ToolyardError }
  | { readonly name: 'failed'; readonly error: ToolyardError }
  /** Final. */
  | { readonly name: 'removed' };

export function isConnecting({ name }: State): boolean {
  return name === 'starting' || name === 'restarting';
}

/** True while it will become ready or fail with nobody's help. */
export function isComingUp(state: State): boolean {
  return isConnecting(state) || state.name === 'backoff';
}

export function isDown({ name }: State): boolean {
  return name === 'failed' || name === 'stopped' || name === 'removed';
}

/** The name under which `status()` shows a state. */
export function shownState({ name }: State): ExtensionState {
  if (name === 'backoff') return 'restarting';
  return name === 'removed' ? 'stopped' : name;
}
