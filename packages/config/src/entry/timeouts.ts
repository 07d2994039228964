import type { ExtensionConfig } from '@toolyard/core';
import { CLIENTS, isClient } from '../dialects/clients.js';
import { child } from '../syntax/tree.js';
import type { Fields } from './fields.js';
import { warnOfNestedKeys } from './unknown-keys.js';

/** The longest timeout that Cline and Roo Code offer. */
const MAX_SECONDS = 3600;
/** No server answers reliably within this, so whoever wrote it probably meant seconds. */
const TOO_FEW_MS = 300;
/** What opencode gives a phase of the start by default. */
const PHASE_MS = 30_000;

/** Reads the times of an entry, in seconds. */
export function timeFields(fields: Fields): Partial<ExtensionConfig> {
  const startupMs = fields.duration('startup_timeout_ms', 'initTimeout', 'connectionTimeout');
  fields.all('timeout');
  const phases = isClient(fields.scope.dialect, 'opencode') ? phaseTimes(fields) : undefined;
  return {
    timeout: fields.duration('tool_timeout_sec') ?? (phases ? phases.timeout : timeoutOf(fields)),
    max_timeout: fields.duration('max_timeout'),
    startup_timeout:
      fields.duration('startup_timeout', 'startup_timeout_sec') ??
      phases?.startup_timeout ??
      (startupMs && startupMs / 1000),
    idle_timeout: fields.duration('idle_timeout'),
  };
}

/** opencode 2 gives the milliseconds of each phase. Our start covers its first two. */
export function phaseTimes(outer: Fields | undefined): Partial<ExtensionConfig> | undefined {
  const fields = outer?.nested('timeout');
  if (!fields || fields.has('type')) return undefined;
  const [startup, catalog] = [fields.duration('startup'), fields.duration('catalog')];
  const execution = fields.duration('execution', 'request');
  warnOfNestedKeys(fields, 'timeout');
  const start = (startup ?? catalog) && (startup ?? PHASE_MS) + (catalog ?? PHASE_MS);
  return { timeout: execution && execution / 1000, startup_timeout: start && start / 1000 };
}

function timeoutOf(fields: Fields): number | undefined {
  const amount = fields.duration('timeout');
  if (amount === undefined) return undefined;
  const { dialect } = fields.scope;
  const { timeoutUnit: unit, title } = dialect;
  const warn = (message: string) =>
    fields.scope.warn(
      `"timeout" is ${message}. To be exact, give the seconds as "tool_timeout_sec".`,
      child(fields.entry, 'timeout')?.line,
    );
  const isFromCline =
    amount <= MAX_SECONDS && fields.has(...CLIENTS.cline.fields, ...CLIENTS.roo.fields);
  const isSeconds = amount < 1000 || isFromCline;
  const isOdd = unit === 's' ? amount > MAX_SECONDS : isSeconds;

  if (unit === 'unclear' || (dialect.isDoubtful && isOdd)) {
    warn(
      `read as ${amount} ${isSeconds ? '' : 'milli'}seconds, which is a guess: clients differ in its unit`,
    );
    return isSeconds ? amount : amount / 1000;
  }
  if (unit === 's') return amount;
  if (isClient(dialect, 'claude-code') && amount < 1000) {
    warn(
      `read as ${amount} seconds, which is a guess: ${title} takes no less than 1000 milliseconds`,
    );
    return amount;
  }
  if (amount <= TOO_FEW_MS || isFromCline)
    warn(`read as ${amount} milliseconds, as ${title} reads it`);
  return amount / 1000;
}
