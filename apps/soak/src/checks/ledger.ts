import { readFileSync, writeFileSync } from 'node:fs';
import type { ErrorCode, Progress } from '@toolyard/core';
import { type ToolResult, ToolyardError } from 'toolyard';
import type { Order } from '../servers/work.js';
import type { Findings } from './findings.js';
import { foreignMark, type Tenant } from './marks.js';

const NEVER_SENT: readonly ErrorCode[] = ['UNAVAILABLE', 'TOOL_NOT_FOUND'];
const MAY_HAVE_RUN: readonly ErrorCode[] = ['OUTCOME_UNKNOWN', 'TIMEOUT', 'CANCELLED'];
/** How often the journal may have a call's token. */
const EFFECTS = { none: 0, one: 1, noneOrOne: 2 } as const;

/** Judges one call as it goes. */
export interface Account {
  progress(report: Progress): void;
  /** Takes anything else that the caller is shown. */
  shown(what: unknown): void;
  /** Both give the outcome's name, as the report counts it. */
  resolved(result: ToolResult): string;
  rejected(error: unknown, cancelled: boolean): string;
}

/** What became of every call. Its size is fixed at the start, so that it cannot pass for a leak. */
export class Ledger {
  readonly journal: string;
  readonly #findings: Findings;
  readonly #events: Uint8Array;
  readonly #effects: Uint8Array;
  #opened = 0;

  constructor(capacity: number, journal: string, findings: Findings) {
    this.journal = journal;
    this.#findings = findings;
    this.#events = new Uint8Array(capacity);
    this.#effects = new Uint8Array(capacity).fill(EFFECTS.noneOrOne);
    writeFileSync(journal, '');
  }

  /** Notes the manager's `call` event for a token. */
  reported(token: number): void {
    this.#events[token] = (this.#events[token] ?? 0) + 1;
  }

  open(tool: string, { token, steps, mode }: Order, tenant: Tenant): Account {
    const writes = tool.endsWith('__write');
    const wrong: Findings['add'] = (check, what) =>
      this.#findings.add(check, `${tool}, token ${token}: ${what}`);
    const shown = (what: unknown): void => {
      const foreign = foreignMark(tenant, what);
      if (foreign) wrong('marks', `${tenant} was shown ${foreign}`);
    };
    let reached = 0;
    let settled = false;
    this.#opened++;
    return {
      shown,
      progress({ progress, message }) {
        // A read that is retried counts from 1 again.
        const inOrder = progress === reached + 1 || (progress === 1 && !writes);
        if (settled) wrong('settling', 'progress came after the end');
        if (message !== `token ${token}` || !inOrder)
          wrong('progress', `got step ${progress} of "${message}" after step ${reached}`);
        reached = progress;
      },
      resolved: ({ content, isError = false }) => {
        shown(content);
        const text = content[0]?.text ?? '';
        settled = true;
        this.#effects[token] = writes ? EFFECTS.one : EFFECTS.none;
        if (/token (\d+)/.exec(text)?.[1] !== `${token}` || isError !== (mode === 'fail'))
          wrong('results', `got "${text}"`);
        if (reached !== steps) wrong('progress', `got ${reached} of ${steps} steps`);
        return isError ? 'isError' : 'ok';
      },
      rejected: (error, cancelled) => {
        settled = true;
        const code = error instanceof ToolyardError ? error.code : undefined;
        if (error instanceof ToolyardError) shown([error.message, error.details]);
        if (code && NEVER_SENT.includes(code)) this.#effects[token] = EFFECTS.none;
        else if (!code || !MAY_HAVE_RUN.includes(code) || (code === 'CANCELLED' && !cancelled))
          wrong('errors', `${code} ${error}`);
        return code ?? 'other';
      },
    };
  }

  /** Compares the outcomes with the manager's events and the servers' journal. */
  audit(): void {
    const runs = new Uint8Array(this.#effects.length);
    for (const token of readFileSync(this.journal, 'utf8').match(/\d+/g)?.map(Number) ?? [])
      runs[token] = (runs[token] ?? 0) + 1;
    for (const [token, count] of runs.entries()) {
      const allowed = this.#effects[token];
      if (allowed === EFFECTS.noneOrOne ? count > 1 : count !== allowed)
        this.#findings.add('effects', `token ${token} took effect ${count} times`);
    }
    const once = this.#events.filter((count) => count === 1).length;
    if (once !== this.#opened)
      this.#findings.add('settling', `${once} of ${this.#opened} calls had exactly one event`);
  }
}
