import { type CallContext, type JsonObject, type ToolResult, ToolyardError } from '@toolyard/core';
import { startTimer } from '@toolyard/core/timing';
import { ableToServe, sameCaller } from './ui-binding.js';
import type { InstanceUis } from './ui-registry.js';

interface Waiting {
  retry(): void;
  fail(error: Error): void;
}

/** Sends one instance's calls to the UI that should answer, waiting for one that is reloading. */
export class CallRouter {
  readonly #waiting = new Set<Waiting>();

  constructor(private readonly uis: InstanceUis) {}

  async call(tool: string, args: JsonObject, call: CallContext): Promise<ToolResult> {
    return this.#send(tool, args, call) ?? this.#wait(tool, args, call);
  }

  /** Offers the calls that are waiting to the UIs that are present now. */
  retry(): void {
    for (const waiting of this.#waiting) waiting.retry();
  }

  close(): void {
    const message = 'The extension was stopped before a UI took the call.';
    for (const waiting of this.#waiting) waiting.fail(new ToolyardError('UNAVAILABLE', message));
    for (const ui of this.uis.present()) ui.abandon('The extension was stopped', this);
  }

  #send(tool: string, args: JsonObject, call: CallContext): Promise<ToolResult> | undefined {
    for (const ui of ableToServe(this.uis.present(), call)) {
      const answer = ui.answers.has(tool) ? ui.call(tool, args, call, this) : undefined;
      if (answer) return answer;
    }
    return undefined;
  }

  #wait(tool: string, args: JsonObject, call: CallContext): Promise<ToolResult> {
    return new Promise((resolve, reject) => {
      // Arguments that are not JSON fail now, and not only once a UI has come.
      JSON.stringify(args);
      const cancelTimer = startTimer(this.uis.waitMs, () =>
        waiting.fail(this.#unanswered(tool, call)),
      );
      const stopWaiting = () => {
        cancelTimer();
        this.#waiting.delete(waiting);
      };
      const waiting: Waiting = {
        retry: () => {
          const answer = this.#send(tool, args, call);
          if (!answer) return;
          stopWaiting();
          answer.then(resolve, reject);
        },
        fail(error) {
          stopWaiting();
          reject(error);
        },
      };
      this.#waiting.add(waiting);
      call.onAbort(waiting.fail);
    });
  }

  #unanswered(tool: string, { caller }: CallContext): ToolyardError {
    const present = this.uis.present().filter((ui) => !ui.caller || sameCaller(ui.caller, caller));
    let why = `none is connected${caller ? ' for this caller' : ''}. Open the UI and call again`;
    if (present.some((ui) => ui.answers.has(tool))) {
      why = "none is connected for this call's session. Open the UI and call again";
    } else if (present.length > 0) {
      why = 'none that is connected has a function for it. Add one to the tools of connectFrontend';
    }
    return new ToolyardError('UNAVAILABLE', `A UI must answer "${tool}", but ${why}.`);
  }
}
