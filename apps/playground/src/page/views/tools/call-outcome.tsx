import type { CallNotification, Progress, ToolResult } from '@toolyard/core';
import { type ReactNode, useState } from 'react';
import type { Outcome } from '../../link/hooks.js';
import { pretty } from '../../link/json.js';
import { TaskBadge } from '../../parts/badge.js';
import { ResultContent, Text } from '../../parts/content.js';
import { Segments } from '../../parts/fields.js';
import { duration } from '../../parts/format.js';
import { useInSight } from '../../parts/in-sight.js';
import { Alert } from '../../parts/states.js';

const MOST_LOGS = 200;
const SHAPES = ['Content', 'Raw'] as const;

/** What a call has reported so far. */
export interface Notices {
  progress?: Progress;
  logs: string[];
}

export function withNotice(notices: Notices, notice: CallNotification): Notices {
  if (notice.type === 'progress') return { ...notices, progress: notice };
  const logs = [...notices.logs, `${notice.level}: ${notice.message}`].slice(-MOST_LOGS);
  return { ...notices, logs };
}

function describeProgress({ progress, total, message }: Progress): string {
  const amount = total ? `${progress} of ${total}` : `${progress}`;
  return message ? `${amount}: ${message}` : amount;
}

type Props = Outcome<ToolResult> & {
  busy: boolean;
  ms?: number;
  notices: Notices;
  /** The tool's app, which stands above the result's own content. */
  app?: ReactNode;
};

/** A call's progress and logs, then its result or its error. */
export function CallOutcome({ value: result, failure, busy, ms, notices, app }: Props) {
  const [shape, setShape] = useState<(typeof SHAPES)[number]>('Content');
  const place = useInSight(busy, result ?? failure);
  if (!busy && !result && !failure) return null;
  const { progress, total } = notices.progress ?? {};
  const servedBy = result?._meta?.['toolyard/served_by'];
  return (
    <section ref={place} className="outcome stack" aria-label="Result" aria-live="polite">
      <div className="row">
        <h3>Result</h3>
        <TaskBadge {...{ busy, failure }} value={result} />
        {!busy && <small>{duration(ms)}</small>}
        {servedBy && <small>{`served by ${servedBy.tool} (${servedBy.reason})`}</small>}
        {result && (
          <Segments label="Result as" options={SHAPES} value={shape} onChange={setShape} />
        )}
      </div>
      {busy && (
        <div className="field">
          <progress aria-label="Progress" value={total ? progress : undefined} max={total} />
          <small>{notices.progress && describeProgress(notices.progress)}</small>
        </div>
      )}
      {notices.logs.length > 0 && <pre className="muted">{notices.logs.join('\n')}</pre>}
      <Alert failure={failure} />
      {app}
      {result && shape === 'Content' && <ResultContent result={result} />}
      {result && shape === 'Raw' && <Text>{pretty(result)}</Text>}
    </section>
  );
}
