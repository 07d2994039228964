import {
  type Attachment,
  identityKey,
  type Middleware,
  type Next,
  type Owner,
  type ToolCall,
  type ToolResult,
  ToolyardError,
} from '@toolyard/core';
import { FairCache, lazyImport } from '@toolyard/sdk';
import type { CircuitBreakerPolicy } from 'cockatiel';
import { z } from 'zod';
import { closedObject, milliseconds, parseOptions } from '../config/parse-options.js';
import { isCallersError, isCallersOwn, isTransient } from './faults.js';

const loadCockatiel = lazyImport(() => import('cockatiel'));

/** When calls stop being sent to something that keeps failing. */
export interface CircuitBreakerOptions {
  /** The faults in a row that open the circuit. Default 5. */
  failures?: number;
  /** How long it stays open before one call is let through to try. Default 30,000. */
  cooldownMs?: number;
  /** What has a circuit of its own. Default `tool`. Instances of an extension never share one. */
  per?: 'tool' | 'extension';
}

export const circuitBreakerOptions = () =>
  closedObject({
    failures: z.int().min(1).default(5),
    cooldownMs: milliseconds.default(30_000),
    per: z.enum(['tool', 'extension']).default('tool'),
  });

type Cockatiel = typeof import('cockatiel');

interface Circuit {
  breaker: CircuitBreakerPolicy;
  /** The instance that it belongs to. */
  instance: string;
  openUntil: number;
}

const MAX_CIRCUITS = 10_000;

/** Fails calls at once, with `UNAVAILABLE`, while their tool has been failing again and again. */
export function circuitBreaker(options: CircuitBreakerOptions = {}): Middleware {
  const { failures, cooldownMs, per } = parseOptions(
    circuitBreakerOptions(),
    options,
    'circuitBreaker',
  );
  const circuits = new FairCache<Circuit>();
  let cockatiel: Cockatiel | undefined;
  let attachment: Attachment | undefined;

  function create(library: Cockatiel, key: string, { tool, name, owner }: ToolCall): Circuit {
    const { extension } = tool;
    const faults = library.handleWhen(isFault).orWhenResult(isFaultyResult);
    const breaker = library.circuitBreaker(faults, {
      halfOpenAfter: cooldownMs,
      breaker: new library.ConsecutiveBreaker(failures),
    });
    const circuit = { breaker, instance: instanceKey(extension, owner), openUntil: 0 };
    breaker.onBreak(() => {
      circuit.openUntil = Date.now() + cooldownMs;
      attachment?.metric({ name: 'circuits_opened', kind: 'counter', value: 1 }, extension);
      attachment?.warn(
        `${per === 'tool' ? name : extension} keeps failing${owner ? ` for one ${owner.per}` : ''} and gets no calls for ${cooldownMs / 1000} s.`,
        extension,
      );
    });
    // Any name is routed to an extension that never started, and those must not displace others.
    circuits.set(instanceKey(extension, owner && { ...owner, session: undefined }), key, circuit);
    circuits.trim(MAX_CIRCUITS);
    return circuit;
  }

  async function run(call: ToolCall, next: Next): Promise<ToolResult> {
    // A task that is running must stay within reach, if only to be cancelled.
    if (call.resumed) return next();
    cockatiel ??= await loadCockatiel();
    const { extension } = call.tool;
    const subject = per === 'tool' ? call.name : extension;
    const key = instanceKey(subject, call.owner);
    const { breaker, openUntil } = circuits.get(key) ?? create(cockatiel, key, call);
    const retryAfterMs = Math.max(0, openUntil - Date.now());
    const { Open, HalfOpen } = cockatiel.CircuitState;
    // Cockatiel would queue calls behind the trial without bound.
    if (breaker.state === HalfOpen || (breaker.state === Open && retryAfterMs > 0)) {
      throw new ToolyardError(
        'UNAVAILABLE',
        `${per === 'tool' ? (call.shown ?? call).name : extension} keeps failing, so its circuit is open and the call was not sent. Try again in ${Math.ceil(retryAfterMs / 1000) || 1} s.`,
        { extension, details: { circuitOpen: true, retryAfterMs } },
      );
    }
    return breaker.execute(() => next());
  }

  return Object.assign(run, {
    attach(given: Attachment) {
      attachment = given;
      // An extension that was enabled or mended starts afresh; one that keeps crashing does not.
      const down = new Set<string>();
      const stopListening = given.manager.on('status', ({ name, owner, state }) => {
        const changed = instanceKey(name, owner);
        if (state === 'stopped' || state === 'failed') down.add(changed);
        const [oldest = changed] = down;
        if (down.size > MAX_CIRCUITS) down.delete(oldest);
        if (state !== 'ready' || !down.delete(changed)) return;
        for (const [key, { instance }] of circuits) if (instance === changed) circuits.delete(key);
      });
      given.defer(stopListening);
    },
  });
}

function instanceKey(name: string, owner: Owner | undefined): string {
  return owner ? identityKey(owner, owner.session) + name : name;
}

function isFault(error: unknown): boolean {
  if (isCallersOwn(error)) return false;
  return isTransient(error) || (error instanceof ToolyardError && error.code === 'PROTOCOL');
}

/** An undeclared error such as "no such file" is as likely the caller's, and must not lock others out. */
function isFaultyResult(value: unknown): boolean {
  const result = value as ToolResult;
  return result.isError === true && !!result._meta?.['toolyard/error'] && !isCallersError(result);
}
