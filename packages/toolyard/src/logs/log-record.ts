import { isJsonObject } from '@toolyard/core';

export const LOG_VERSION = 1;

/** One line of a log file. */
export interface LogRecord {
  version: typeof LOG_VERSION;
  /** In ISO 8601, UTC. */
  time: string;
  /** The Toolyard process that wrote it, since several may run one config. */
  pid: number;
  /** Absent for a warning about the config as a whole. */
  extension?: string;
  /** `log` is the extension's own text. The others are Toolyard's. */
  kind: 'log' | 'state' | 'warning';
  message: string;
  /** Of a `log`: its level, and where it came from, such as `stderr`. */
  level?: string;
  logger?: string;
  /** Of a `state`: the one that was entered, and the code of its cause. */
  state?: string;
  code?: string;
}

const KINDS: readonly unknown[] = ['log', 'state', 'warning'];
const OPTIONAL = ['extension', 'level', 'logger', 'state', 'code'];

/** The record on a line, or `undefined` if the line is torn or of a later version. */
export function parseRecord(line: string): LogRecord | undefined {
  try {
    const value: unknown = JSON.parse(line);
    return isRecord(value) ? value : undefined;
  } catch {
    // A full disk or a killed writer leaves half a line.
    return undefined;
  }
}

function isRecord(value: unknown): value is LogRecord {
  return (
    isJsonObject(value) &&
    value.version === LOG_VERSION &&
    typeof value.time === 'string' &&
    !Number.isNaN(Date.parse(value.time)) &&
    typeof value.pid === 'number' &&
    KINDS.includes(value.kind) &&
    typeof value.message === 'string' &&
    OPTIONAL.every((key) => value[key] === undefined || typeof value[key] === 'string')
  );
}
