import { errorFor } from '../caller-error.js';
import type { CallContext, Extension, JsonObject } from '../contract/index.js';
import type { Connection } from '../lifecycle/connection.js';
import { Call } from '../requests/call.js';
import type { Request } from '../requests/requests.js';
import { asToolyardError, ToolyardError } from '../toolyard-error.js';

/** Makes one attempt at a request, under the extension's timeouts and holding its connection. */
export function attempt<Result>(
  connection: Connection,
  request: Request,
  meta: JsonObject | undefined,
  work: (extension: Extension, call: CallContext) => Promise<Result>,
  accept?: (result: Result) => Result,
  ceilingMs = connection.entry.maxTimeoutMs,
): Promise<Result> {
  const { extension, entry } = connection;
  const { name } = entry.config;
  const { timeoutMs } = request.options;
  const lifetime = request.lifetime.child();
  // The caller's own timeout runs on the request, across all attempts.
  if (timeoutMs === undefined) lifetime.limit(entry.timeoutMs, ceilingMs);
  else lifetime.limit(Number.POSITIVE_INFINITY, Math.max(ceilingMs, timeoutMs));
  const release = connection.hold((why, cause) => {
    const message = `The call was sent and may have taken effect. ${why}`;
    lifetime.abort(new ToolyardError('OUTCOME_UNKNOWN', message, { cause }));
  });
  lifetime.onEnd(release);
  return lifetime.run(
    () => work(extension, new Call(request, lifetime, name, meta)),
    (thrown) => {
      const error = asToolyardError(thrown, 'PROTOCOL', `Extension "${name}" failed`);
      error.extension ??= name;
      const { redactor, events } = request.services;
      return errorFor(request.options.caller, redactor.error(error), events);
    },
    accept,
  );
}
