import { type ExtensionManager, ToolyardError } from '@toolyard/core';
import type { ServeOptions } from '../options.js';

type ToolSource = NonNullable<ServeOptions['tools']>;

/**
 * Tools whose errors say why an extension could not start, in place of a reference to the log. The
 * client that started this process has to fix that. A crash stays withheld: it may quote a request,
 * and the client may be another gateway.
 */
export function withStartCauses(tools: ToolSource, manager: ExtensionManager): ToolSource {
  function reveal(thrown: unknown): never {
    if (!isWithheld(thrown)) throw thrown;
    // A middleware may have added to it, as with the names of similar tools.
    let told = thrown;
    while (isWithheld(told.cause)) told = told.cause;
    const whole = told.cause;
    if (!(whole instanceof ToolyardError && [whole, whole.cause].some(isFailedStart))) throw thrown;
    const { code, extension, details } = thrown;
    const added = thrown.message.startsWith(told.message)
      ? thrown.message.slice(told.message.length)
      : '';
    throw new ToolyardError(code, manager.redact(whole.message) + added, { extension, details });
  }
  const startTask = tools.startTask?.bind(tools);
  return {
    startTask: startTask && ((...call) => startTask(...call).catch(reveal)),
    listTools: (options) => tools.listTools(options),
    callTool: (name, args, options) => tools.callTool(name, args, options).catch(reveal),
  };
}

function isFailedStart(error: unknown): boolean {
  return error instanceof ToolyardError && error.code === 'START_FAILED';
}

function isWithheld(error: unknown): error is ToolyardError {
  return error instanceof ToolyardError && Boolean(error.details?.logReference);
}
