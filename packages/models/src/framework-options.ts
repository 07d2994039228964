import type { CallOptions, JsonObject, ListedTool, LogEntry, Progress } from '@toolyard/core';
import type { ModelProvider } from './schema/dialects.js';
import type { ModelToolsOptions } from './toolbox.js';

/** Which of the model's calls a notice belongs to. */
export interface NoticeOrigin {
  /** The framework's id of the call. Absent when a program calls a tool itself and gives none. */
  toolCallId?: string;
  /** The name that the model called. */
  toolName?: string;
}

/** Options of the adapters for agent frameworks. */
export interface FrameworkToolsOptions extends ModelToolsOptions {
  /** Whose rules and limit apply. Default: those of OpenAI and Anthropic together. */
  provider?: ModelProvider;
  /** Which calls wait for the framework's own approval. It gets the arguments to be sent. Default none. */
  needsApproval?: boolean | ((tool: ListedTool, args: JsonObject) => boolean | Promise<boolean>);
  /** Hears the progress of every call. */
  onProgress?: (progress: Progress & NoticeOrigin) => void;
  /** Hears the logs of every call. */
  onLog?: (entry: LogEntry & NoticeOrigin) => void;
}

/** The listeners for one call, which say that a notice is that call's. */
export function listenersFor(
  origin: NoticeOrigin,
  { onProgress, onLog }: FrameworkToolsOptions,
): CallOptions {
  return {
    onProgress: onProgress && ((progress) => onProgress({ ...progress, ...origin })),
    onLog: onLog && ((entry) => onLog({ ...entry, ...origin })),
  };
}
