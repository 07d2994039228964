import type { ExtensionManager } from '../extension-manager.js';
import type { Caller } from './call.js';

/**
 * One conversation's view of a manager. It lists, calls and reads as its caller and in its session,
 * whatever a request's own options say, and hears only the events that its caller may.
 */
export interface Scope
  extends Pick<
      ExtensionManager,
      | 'model'
      | 'toolsVersion'
      | 'status'
      | 'listTools'
      | 'callTool'
      | 'dispatchToolCall'
      | 'startTask'
      | 'getTask'
      | 'waitForTask'
      | 'cancelTask'
      | 'listResources'
      | 'listResourceTemplates'
      | 'readResource'
      | 'subscribeResource'
      | 'listPrompts'
      | 'getPrompt'
      | 'complete'
      | 'listInstructions'
      | 'on'
    >,
    AsyncDisposable {
  /** On whose behalf it runs. Absent for the host. */
  readonly caller: Caller | undefined;
  /** The name of the conversation. */
  readonly session: string;
  /** Cancels its calls and ends its subscriptions, and resolves when its own instances are gone. */
  close(): Promise<void>;
}
