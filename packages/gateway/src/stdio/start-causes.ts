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
    if (!(thrown instanceof ToolyardError) || !thrown.details?.logReference) throw thrown;
    const { code, extension, details, cause: whole } = thrown;
    if (!(whole instanceof ToolyardError && [whole, whole.cause].some(isFailedStart))) throw thrown;
    throw new ToolyardError(code, manager.redact(whole.message), { extension, details });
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
