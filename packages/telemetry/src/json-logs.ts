import {
  type CallEvent,
  type ExtensionManager,
  type ExtensionStatus,
  type JsonObject,
  LOG_LEVELS,
  type LogLevel,
  type Owner,
  ToolyardError,
} from '@toolyard/core';
import { logWriter } from '@toolyard/sdk';
import { jsonText, maskJsonInText } from './json-text.js';

/** Where log lines go, and which. */
export interface JsonLogsOptions {
  /** Gets each line, with its newline. Default: standard error, where lines are dropped and counted while 4 MiB are unread. */
  write?: (line: string) => void;
  /** The least severe level that is written. Default `info`. */
  level?: LogLevel;
}

/** Writes a line of JSON for each call, change of state, warning and log entry, until closed. */
export function jsonLogs(
  manager: Pick<ExtensionManager, 'on'>,
  { write = logWriter(process.stderr, describeLoss), level = 'info' }: JsonLogsOptions = {},
): { close(): void } {
  const least = LOG_LEVELS.indexOf(level);
  if (least < 0) {
    throw new ToolyardError(
      'CONFIG_INVALID',
      `"${level}" is no log level. Use ${LOG_LEVELS.join(', ')}.`,
    );
  }

  let clock = { ms: Number.NaN, text: '' };
  function log(level: LogLevel, event: string, fields: JsonObject): void {
    if (LOG_LEVELS.indexOf(level) < least) return;
    // Writing a date is slow, and a busy host logs several lines in a millisecond.
    const ms = Date.now();
    if (ms !== clock.ms) clock = { ms, text: new Date(ms).toISOString() };
    write(lineOf(clock.text, level, event, fields));
  }

  const subscriptions = [
    manager.on('call', (call) =>
      log(call.outcome === 'ok' ? 'info' : 'error', 'call', describe(call)),
    ),
    manager.on('log', ({ level, extension, callId, message, logger, data, owner }) =>
      log(level, 'log', { extension, request_id: callId, message, logger, data, ...whose(owner) }),
    ),
    manager.on('warning', ({ extension, message, owner }) =>
      log('warning', 'warning', { extension, message, ...whose(owner) }),
    ),
    manager.on('status', (status) => {
      const { name, state, error, owner } = status;
      log(levelOf(status), 'status', {
        extension: name,
        message: error?.message ?? `${name} is ${state}`,
        state,
        code: error?.code,
        ...whose(owner),
      });
    }),
  ];
  return {
    close() {
      for (const unsubscribe of subscriptions) unsubscribe();
    },
  };
}

function lineOf(time: string, level: LogLevel, event: string, fields: JsonObject): string {
  const line: JsonObject = { version: 1, time, level, event, extension: null, request_id: null };
  let isFlat = true;
  for (const name in fields) {
    const value = fields[name];
    if (value === undefined) continue;
    line[name] = typeof value === 'string' ? maskJsonInText(value) : value;
    isFlat &&= typeof value === 'string' || typeof value === 'number';
  }
  // The names here are our own. Only below them may one stand for a secret, and looking is slow.
  return `${isFlat ? JSON.stringify(line) : jsonText(line)}\n`;
}

function levelOf({ state, error, owner }: ExtensionStatus): LogLevel {
  // A caller who has yet to log in is nothing that an operator has to fix.
  if (owner && error?.code === 'AUTH_REQUIRED') return 'info';
  return state === 'failed' ? 'error' : error ? 'warning' : 'info';
}

function whose(owner: Owner | undefined): JsonObject {
  return { caller: owner?.id, tenant: owner?.tenant };
}

function describeLoss(dropped: number): string {
  const message = `${dropped} log lines were dropped, because standard error was not read.`;
  return lineOf(new Date().toISOString(), 'warning', 'warning', { message, dropped });
}

function describe(call: CallEvent): JsonObject {
  return {
    extension: call.extension,
    request_id: call.id,
    message: call.message ?? `${call.tool}: ${call.outcome}`,
    tool: call.tool,
    redirected_to: call.redirectedTo,
    outcome: call.outcome,
    duration_ms: Math.round(call.durationMs * 1000) / 1000,
    caller: call.caller?.id,
    tenant: call.caller?.tenant,
  };
}
