import type { ExtensionManager } from '../extension-manager.js';

/** The host's language model, for the parts that can make use of one. */
export interface Model {
  /** Resolves with the model's answer as text. */
  complete(request: { system?: string; prompt: string; signal?: AbortSignal }): Promise<string>;
}

/** What an extension may do with the manager that runs it. It cannot add an extension. */
export type Host = Pick<
  ExtensionManager,
  | 'listTools'
  | 'callTool'
  | 'status'
  | 'enableExtension'
  | 'disableExtension'
  | 'listResources'
  | 'listResourceTemplates'
  | 'readResource'
  | 'toolsVersion'
  | 'on'
  | 'model'
> &
  // A manager has these. A stand-in for one, as in an extension's tests, need not.
  Partial<Pick<ExtensionManager, 'listExtensions' | 'scope'>>;
