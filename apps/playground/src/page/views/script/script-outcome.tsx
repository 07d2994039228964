import type { ToolResult } from '@toolyard/core';
import type { ScriptEvent } from '../../../server/api/script-methods.js';
import { type ScriptCallRow, unfinished, withRow } from '../../../server/scripts/call-rows.js';
import type { Task } from '../../link/hooks.js';
import { isObject } from '../../link/json.js';
import { Badge, stateOfFailure } from '../../parts/badge.js';
import { Button } from '../../parts/button.js';
import { Parts, Text } from '../../parts/content.js';
import { count, duration } from '../../parts/format.js';
import { ScriptCalls } from '../../parts/script-calls.js';
import { Alert } from '../../parts/states.js';

/** What a script has done so far. */
export interface Trace {
  calls: ScriptCallRow[];
  log?: string;
}

export function withEvent({ calls, log }: Trace, event: ScriptEvent): Trace {
  if (event.type === 'call') return { calls: withRow(calls, event.row), log };
  return { calls, log: log === undefined ? event.text : `${log}\n${event.text}` };
}

/** The line at which a script failed, if that is known. */
export function failedLine(result: ToolResult | undefined): number | undefined {
  const failure = result?._meta?.['toolyard/script'];
  return isObject(failure) && typeof failure.line === 'number' ? failure.line : undefined;
}

interface OutcomeProps {
  task: Task<ToolResult>;
  trace: Trace;
  /** Where it failed, unless the script has been changed since. */
  line: number | undefined;
  onGoTo(line: number): void;
}

/** A script's result or error, then its log and its calls. */
export function ScriptOutcome({ task, trace: { calls, log }, line, onGoTo }: OutcomeProps) {
  const { busy, value: result, failure, ms } = task;
  if (!busy && !result && !failure) return null;
  const ending = failure ? stateOfFailure(failure) : result?.isError ? 'failed' : 'ok';
  // For a model, a result repeats the log and an error lists the calls. Both are shown below.
  const parts = result?.content.filter(({ text }) => text !== `Logged:\n${log}`) ?? [];
  const isStopped = failure?.code === 'CANCELLED';
  return (
    <section className="card script-outcome" aria-label="Result">
      <div className="stack padded">
        <div className="row">
          <h2>Result</h2>
          <span role="status">
            <Badge state={busy ? 'running' : ending} />
          </span>
          <small>
            {count(calls.length, 'call')}
            {!busy && ` in ${duration(ms)}`}
          </small>
          {line !== undefined && <Button onClick={() => onGoTo(line)}>Go to line {line}</Button>}
        </div>
        <div className="columns">
          {!busy && (
            <div className="stack">
              <Alert
                failure={isStopped ? { ...failure, message: 'The script was stopped.' } : failure}
              />
              {result?.isError ? (
                <Alert failure={{ message: String(parts[0]?.text) }} />
              ) : (
                <Parts parts={parts} />
              )}
            </div>
          )}
          {log !== undefined && (
            <section className="field" aria-label="Log">
              <small>Log</small>
              <Text>{log}</Text>
            </section>
          )}
        </div>
      </div>
      <ScriptCalls rows={busy ? calls : calls.map(unfinished)} />
    </section>
  );
}
