import type { CallOptions, JsonObject, ToolResult } from '../contract/index.js';
import type { Core } from '../core.js';
import { copyCaller } from '../owners.js';
import type { Lifetime } from '../requests/lifetime.js';
import type { Request } from '../requests/requests.js';
import { ToolyardError } from '../toolyard-error.js';
import { type CallFacts, callEvent } from './call-event.js';
import { runPipeline } from './pipeline.js';

/**
 * Runs a tool call as a request, and sends its `call` event. `parent` is the call that made it.
 * `adopt` gives the request to that call, or to a started task, before it begins.
 */
export function callTool(
  core: Core,
  name: string,
  given: JsonObject | undefined,
  options: CallOptions,
  parent?: Lifetime,
  adopt?: (request: Request) => void,
): Promise<ToolResult> {
  const { events } = core.services;
  const began = events.hasListeners('call') ? performance.now() : undefined;
  const request = core.requests.create(name, options, parent);
  adopt?.(request);
  // Redirects and nested calls look for instances later, when the host may have changed its object.
  const { caller } = request.options;
  if (caller && core.registry.pools[0] && request.options !== options)
    request.options.caller = copyCaller(caller);
  const args = given ?? {};
  const running = core.requests.run(
    request,
    () => {
      const asked = { name: String(name), args, meta: options.meta, redirected: false };
      return runPipeline(core, request, asked, 0);
    },
    // Middleware may have answered from a cache.
    (result) => {
      core.links.note(result?.content, request.tool?.extension, request.options);
      return result;
    },
  );
  if (began !== undefined) running.then(report, report);
  return running;

  function report(outcome: ToolResult | ToolyardError): void {
    const { id, tool } = request;
    const durationMs = performance.now() - (began ?? 0);
    const failed = outcome instanceof ToolyardError;
    const masks = request.services.redactor.of(tool?.extension);
    const facts: CallFacts = {
      id,
      tool: name,
      extension: tool?.extension,
      redirectedTo: tool?.name === name ? undefined : tool?.name,
      caller: request.options.caller,
      session: request.options.session,
      startedAt: Math.round(Date.now() - durationMs),
      durationMs,
      outcome: failed ? outcome.code : outcome?.isError ? 'tool_error' : 'ok',
      message: failed ? outcome.message : undefined,
    };
    const data = { args: request.prepared ?? args, result: failed ? undefined : outcome };
    // Masking copies the data, which most listeners never look at.
    events.emit(
      'call',
      callEvent(facts, (member) => masks.value(data[member])),
    );
  }
}
