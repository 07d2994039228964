import {
  type Caller,
  type JsonObject,
  type ListedTool,
  messageOf,
  type ToolCall,
  ToolyardError,
} from '@toolyard/core';

/** A call that waits for approval. */
export interface AskRequest {
  /** The tool that is about to be called. */
  tool: ListedTool;
  /** The arguments that it would get. */
  args: JsonObject;
  /** Absent for the host itself. */
  caller: Caller | undefined;
  /** The name of the conversation, if the caller gave one. */
  session: string | undefined;
  /** Aborts when the call is cancelled or times out. */
  signal: AbortSignal;
}

/** The host's way to have a call approved. Anything but `true` refuses it. */
export type Ask = (request: AskRequest) => boolean | Promise<boolean>;

/** Gives the function that resolves once a call is approved, and else rejects with `FORBIDDEN`. */
export function approvals(ask: Ask): (call: ToolCall) => Promise<void> {
  const approved = new WeakMap<JsonObject, string>();
  return async ({ id, name, tool, args, caller, session, signal }) => {
    // A redirect to another version, with the same arguments, is the call that was just approved.
    const base = tool._meta?.['toolyard/version_of'] ?? tool.originalName;
    const question = JSON.stringify([id, tool.extension, base]);
    if (approved.get(args) === question) return;
    const { extension } = tool;
    let answer: unknown;
    try {
      answer = await ask({ tool, args, caller, session, signal });
    } catch (cause) {
      const message = `Asking whether "${name}" may be called failed: ${messageOf(cause)}`;
      throw new ToolyardError('FORBIDDEN', message, { extension, cause });
    }
    signal.throwIfAborted();
    if (answer !== true) {
      throw new ToolyardError('FORBIDDEN', `The call to "${name}" was not approved.`, {
        extension,
      });
    }
    approved.set(args, question);
  };
}
