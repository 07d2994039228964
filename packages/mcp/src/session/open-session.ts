import {
  type CallContext,
  type ConnectContext,
  isJsonObject,
  type JsonObject,
  LOG_LEVELS,
  type LogEntry,
  ToolyardError,
} from '@toolyard/core';
import { copyExactNumber, stringifyJson } from '@toolyard/core/json';
import type { Pipe, PipeMessage } from '../pipe.js';
import { META, RELATED_TASK_KEY } from '../protocol/revisions.js';
import { ClientSession, type SessionListener } from './client-session.js';
import { HostRequests } from './host-requests.js';
import { toRpcError } from './rpc-error.js';

/** What logging libraries call the levels that MCP names otherwise. */
const OTHER_LEVELS: ReadonlyMap<string, string> = new Map([
  ['trace', 'debug'],
  ['warn', 'warning'],
  ['fatal', 'critical'],
]);

/** A session on this pipe that takes the server's requests and notifications to the host. */
export function openSession(
  pipe: Pipe,
  context: ConnectContext,
): { session: ClientSession; host: HostRequests } {
  /** The calls for which a question is open, which are the least likely to have caused another. */
  const asking = new Set<CallContext>();
  const host: HostRequests = new HostRequests(context, () => session.revision);
  const listener: SessionListener = {
    onProblem: (message, level) => context.log({ level: level ?? 'debug', logger: 'mcp', message }),
    onMessage(message, related) {
      if (message.id === undefined || message.id === null) notice(message, related);
      else answer(message, related);
    },
  };
  const session = new ClientSession(pipe, listener, context);

  /** A question that names its task is for the call that follows that task, and for no other. */
  function causesOf({ params }: PipeMessage, related: unknown): CallContext[] {
    const task =
      isJsonObject(params) && isJsonObject(params._meta) && params._meta[RELATED_TASK_KEY];
    if (!isJsonObject(task)) return session.causesOf(related);
    return [...session.following].flatMap(([call, id]) => (id === String(task.taskId) ? call : []));
  }

  function answer(request: PipeMessage, related: unknown): void {
    const { id } = request;
    const causes = causesOf(request, related).filter((call) => mayAnswer(call, request));
    const call = causes.find((cause) => !asking.has(cause)) ?? causes[0];
    // A call's headers go only with an answer that can be for no other call, nor for the connection.
    const isCertain = related !== undefined || (causes.length === 1 && request.method !== 'ping');
    const reply = (message: PipeMessage) =>
      session.post(copyExactNumber(request, 'id', message), isCertain ? call : undefined);
    const answering = host.ask(request, call);
    if (call) asking.add(call);
    answering
      .finally(() => call && asking.delete(call))
      .then(
        (result) => reply({ jsonrpc: '2.0', id, result }),
        (error) => reply({ jsonrpc: '2.0', id, error: toRpcError(error) }),
      );
  }

  function notice(message: PipeMessage, related: unknown): void {
    const params = isJsonObject(message.params) ? message.params : {};
    switch (message.method) {
      case 'notifications/progress':
        reportProgress(params);
        break;
      case 'notifications/message':
        reportLog(logEntry(params), related);
        break;
      case 'notifications/tools/list_changed':
        context.toolsChanged();
        break;
      case 'notifications/prompts/list_changed':
        context.promptsChanged();
        break;
      case 'notifications/resources/list_changed':
        context.resourcesChanged();
        break;
      case 'notifications/resources/updated':
        if (typeof params.uri === 'string') context.resourcesChanged(params.uri);
        break;
      case 'notifications/elicitation/complete':
        host.endVisit(params.elicitationId);
        break;
      case 'notifications/subscriptions/acknowledged': {
        const id = isJsonObject(params._meta) ? params._meta[META.subscriptionId] : undefined;
        session.originOf(id ?? related)?.onAcknowledged?.(params.notifications);
        break;
      }
      case 'notifications/cancelled':
        // Of our requests a server may cancel only a subscription; other ids are its own.
        if (session.originOf(params.requestId)?.onAcknowledged) {
          const ended = new ToolyardError('UNAVAILABLE', 'The server ended the subscription.');
          session.fail(params.requestId, ended);
        }
    }
  }

  function reportProgress({ progressToken, progress, total, message }: JsonObject): void {
    if (typeof progress !== 'number') return;
    session.originOf(progressToken)?.call?.notify({
      type: 'progress',
      progress,
      ...(typeof total === 'number' && { total }),
      ...(typeof message === 'string' && { message }),
    });
  }

  function reportLog(entry: LogEntry, related: unknown): void {
    const [call] = session.causesOf(related);
    const isTheirs = related !== undefined || session.callers.mayOverhear(call);
    if (call && isTheirs) call.notify({ type: 'log', ...entry });
    else context.log(entry);
  }

  return { session, host };
}

/** A server keeps roots for its whole connection, so one of a gateway's many clients cannot set them. */
function mayAnswer({ relay, session }: CallContext, { method }: PipeMessage): boolean {
  return method !== 'roots/list' || !relay || session === undefined;
}

function logEntry({ level, logger, data: given, message }: JsonObject): LogEntry {
  const data = given ?? message;
  const named = String(level).toLowerCase();
  const text = isJsonObject(data) ? data.message : data;
  return {
    level: LOG_LEVELS.find((known) => known === (OTHER_LEVELS.get(named) ?? named)) ?? 'info',
    message: typeof text === 'string' ? text : (stringifyJson(data) ?? ''),
    ...(typeof logger === 'string' && { logger }),
    ...(typeof data !== 'string' && data !== undefined && { data }),
  };
}
