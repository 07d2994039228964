import type { ExtensionConfig } from '@toolyard/core';
import { CLIENTS, isClient, UNKNOWN } from '../dialects/clients.js';
import type { Dialect } from '../dialects/dialect.js';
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
  const startupMs = fields.duration('startup_timeout_ms');
  const clientStart = clientStartOf(fields);
  fields.all('timeout');
  const phases = isClient(fields.scope.dialect, 'opencode') ? phaseTimes(fields) : undefined;
  return {
    timeout: fields.duration('tool_timeout_sec') ?? (phases ? phases.timeout : timeoutOf(fields)),
    max_timeout: fields.duration('max_timeout'),
    startup_timeout:
      fields.duration('startup_timeout', 'startup_timeout_sec') ??
      phases?.startup_timeout ??
      (startupMs ? startupMs / 1000 : clientStart),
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

/** LibreChat and Continue each have a key of their own for the milliseconds of a start. */
function clientStartOf(fields: Fields): number | undefined {
  const { dialect } = fields.scope;
  const key = isClient(dialect, 'librechat')
    ? 'initTimeout'
    : isClient(dialect, 'continue') && 'connectionTimeout';
  const amount = key && fields.duration(key);
  if (!key || !amount) return undefined;
  return fromMilliseconds(amount, dialect, warnerOf(fields, key, 'startup_timeout'));
}

function timeoutOf(fields: Fields): number | undefined {
  const amount = fields.duration('timeout');
  if (amount === undefined) return undefined;
  const { dialect } = fields.scope;
  const unit = dialect.timeoutUnit;
  const warn = warnerOf(fields, 'timeout', 'tool_timeout_sec');
  const isFromCline =
    amount <= MAX_SECONDS && fields.has(...CLIENTS.cline.fields, ...CLIENTS.roo.fields);
  const isSeconds = amount < 1000 || isFromCline;
  const isOdd = unit === 's' ? amount > MAX_SECONDS : isSeconds;

  if (unit === 'unclear' || (dialect.isDoubtful && isOdd)) {
    warn(
      `${amount} ${isSeconds ? '' : 'milli'}seconds, which is a guess: clients differ in its unit`,
    );
    return isSeconds ? amount : amount / 1000;
  }
  if (unit === 's') return amount;
  // Entries under `mcpServers` are copied between clients that differ in the unit.
  if (dialect.listing === UNKNOWN.listing)
    return fromMilliseconds(amount, dialect, warn, isSeconds);
  if (amount <= TOO_FEW_MS) warn(`${amount} milliseconds, as ${dialect.title} reads it`);
  return amount / 1000;
}

/** The seconds for a number in the file of a client that counts milliseconds. */
function fromMilliseconds(
  amount: number,
  dialect: Dialect,
  warn: (reading: string) => void,
  mayBeSeconds = amount < 1000,
): number {
  // Claude Code itself takes no less than a second.
  if (isClient(dialect, 'claude-code') ? amount < 1000 : amount <= TOO_FEW_MS) {
    warn(
      `${amount} seconds, which is a guess: ${dialect.title} counts milliseconds, and these are too few`,
    );
    return amount;
  }
  if (mayBeSeconds) warn(`${amount} milliseconds, as ${dialect.title} reads it`);
  return amount / 1000;
}

function warnerOf({ scope, entry }: Fields, key: string, exact: string) {
  return (reading: string) =>
    scope.warn(
      `"${key}" is read as ${reading}. To be exact, give the seconds as "${exact}".`,
      child(entry, key)?.line,
    );
}
