import { type ExtensionStatus, isJsonObject, type Owner } from '@toolyard/core';
import { settlesWithin } from '@toolyard/core/timing';
import type { Toolyard } from '../toolyard.js';
import { logFolder, logsAreOff } from './log-files.js';
import { logMasking } from './log-masking.js';
import { type LogEvent, LogQueue } from './log-queue.js';
import { StateChanges } from './state-changes.js';

/** In characters. A crash's cause quotes 4 KiB of stderr, and fits. */
const LONGEST_MESSAGE = 8192;
const LONGEST_LABEL = 64;
const LAST_WRITE_MS = 2000;

/**
 * Writes a manager's logs, warnings and changes of state to the files of its config, for
 * `toolyard logs`. It returns what writes the last lines, to be called once the manager has closed.
 */
export function recordLogs(
  toolyard: Toolyard,
  config: string,
  warn: (message: string) => void,
): () => Promise<void> {
  if (logsAreOff()) return async () => undefined;
  let hasFailed = false;
  const queue = new LogQueue(logFolder(config), (cause) => {
    if (!hasFailed) warn(`The log could not be written: ${cause}. TOOLYARD_LOGS=off turns it off.`);
    hasFailed = true;
  });

  const mask = logMasking(toolyard);
  const isRecorded = (owner: Owner | undefined) => !owner || isUsersOwn(owner, toolyard);

  function record(event: LogEvent, time = new Date()): void {
    const { extension, message, logger } = event;
    const texts = {
      message: cut(mask(message, extension), LONGEST_MESSAGE),
      logger: logger && cut(mask(logger, extension), LONGEST_LABEL),
    };
    queue.add({ ...event, ...texts }, time);
  }

  const states = new StateChanges((status, time) => {
    const { name: extension, state, error } = status;
    const message = describeState(status);
    record({ extension, kind: 'state', state, code: error?.code, message }, time);
  });
  for (const status of toolyard.status()) states.add(status);
  const stops = [
    toolyard.on('status', (status) => {
      if (isRecorded(status.owner)) states.add(status);
    }),
    toolyard.on('log', ({ owner, extension, level, logger, message }) => {
      if (!isRecorded(owner)) return;
      states.heardFrom(extension);
      record({ extension, kind: 'log', level, logger, message });
    }),
    toolyard.on('warning', ({ owner, extension, message }) => {
      if (isRecorded(owner)) record({ extension, kind: 'warning', message });
    }),
  ];
  return async () => {
    for (const stop of stops) stop();
    await settlesWithin(LAST_WRITE_MS, queue.close());
  };
}

/** True for the host's instances and for those of clients on this machine, and false for other callers'. */
function isUsersOwn({ id, tenant }: Owner, { config }: Toolyard): boolean {
  if (id === undefined) return tenant === undefined;
  const { gateway } = config.sections;
  const local = isJsonObject(gateway) && isJsonObject(gateway.local) ? gateway.local : {};
  return id === `${local.caller ?? 'local'}` && (tenant ?? '') === `${local.tenant ?? ''}`;
}

function describeState({ state, error, startupMs }: ExtensionStatus): string {
  if (error) return `${state} (${error.code}): ${error.message}`;
  return state === 'ready' && startupMs !== undefined ? `ready after ${startupMs} ms` : state;
}

function cut(text: string, longest: number): string {
  return text.length > longest ? `${text.slice(0, longest)}…` : text;
}
