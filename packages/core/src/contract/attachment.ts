import type { ExtensionManager } from '../extension-manager.js';
import type { Caller, ListOptions } from './call.js';
import type { Metric } from './events.js';
import type { Store } from './store.js';
import type { ListedTool } from './tool.js';

/** What a guard or middleware gets, once, from the manager that it is given to. */
export interface Attachment {
  /** Usable once its constructor has returned; `on` works at once. */
  readonly manager: ExtensionManager;
  /** The manager's store. Begin keys with a name of your own. */
  readonly store: Store;
  /** Every tool known now, hidden ones too and before any guard, by public name. Default: the host's. */
  knownTools(options?: ListOptions): ReadonlyMap<string, ListedTool>;
  /** The caller's list as it stands. Unlike `listTools`, it starts and waits for no extension. */
  currentTools(caller: Caller | undefined, session?: string): Promise<readonly ListedTool[]>;
  /** Says that what is listed or hidden has changed, so that every view is made anew. */
  rulesChanged(): void;
  /**
   * Says that `search` may add extensions. Until it settles, and for at most `listWaitMs`, it is
   * waited for by `ready()`, by lists, and by calls of names that are not known.
   */
  expectExtensions(search: Promise<unknown>): void;
  /** Masks a secret in errors and events from now on; an ordinary word only in those of `extension`. */
  conceal?(secret: string, extension?: string): void;
  /** Sends a `warning` event. */
  warn(message: string, extension?: string): void;
  /** Sends a `metric` event. */
  metric(metric: Metric, extension?: string): void;
  /** Runs `cleanup` when the manager closes, or when this part is removed and its calls have ended. */
  defer(cleanup: () => unknown): void;
}
