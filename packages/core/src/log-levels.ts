import type { LogLevel } from './contract/index.js';

/** Every log level, from the least severe to the most. */
export const LOG_LEVELS: readonly LogLevel[] = [
  'debug',
  'info',
  'notice',
  'warning',
  'error',
  'critical',
  'alert',
  'emergency',
];
