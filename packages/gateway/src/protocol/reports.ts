import { LOG_LEVELS, type LogEntry, type Progress } from '@toolyard/core';
import { copyExactNumber } from '@toolyard/core/json';
import { type ClientRequest, isId, notification, type Send } from './messages.js';

/** Passes progress on, if the request asked for it and JSON can hold it. */
export function reportProgress(
  request: ClientRequest,
  { progress, total, message }: Progress,
): void {
  const progressToken = request.meta?.progressToken;
  if (!isId(progressToken)) return;
  if (!Number.isFinite(progress)) return;
  request.progressAt = performance.now();
  const params = copyExactNumber(request.meta, 'progressToken', {
    progressToken,
    progress,
    total: Number.isFinite(total) ? total : undefined,
    message: typeof message === 'string' ? message : undefined,
  });
  request.send(notification('notifications/progress', params));
}

/** Passes a log entry on, if `least` is a level and the entry is at least that severe. */
export function reportLog(
  send: Send,
  { level, logger, message, data }: LogEntry,
  least: unknown,
): void {
  const levels: readonly unknown[] = LOG_LEVELS;
  if (!levels.includes(least) || levels.indexOf(level) < levels.indexOf(least)) return;
  const params = {
    level,
    logger: typeof logger === 'string' ? logger : undefined,
    data: data ?? message ?? '',
  };
  send(notification('notifications/message', params));
}
