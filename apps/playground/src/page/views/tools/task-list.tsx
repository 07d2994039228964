import { Square, X } from 'lucide-react';
import { useState } from 'react';
import type { TaskRow } from '../../../server/protocol.js';
import { useLink, useLive, useQuery } from '../../link/hooks.js';
import { ToolApp } from '../../parts/app/tool-app.js';
import { Badge } from '../../parts/badge.js';
import { Button } from '../../parts/button.js';
import { ResultContent } from '../../parts/content.js';
import { useInSight } from '../../parts/in-sight.js';
import { Alert, Loading } from '../../parts/states.js';

/** The acting caller's tasks of one tool, newest first. */
export function TaskList({ tool, hasApp }: { tool: string; hasApp: boolean }) {
  const rows = useLive('tasks').filter((row) => row.tool === tool);
  const place = useInSight<HTMLHeadingElement>(false, rows[0]?.id);
  if (rows.length === 0) return null;
  return (
    <section className="outcome stack" aria-label="Tasks">
      <h3 ref={place}>Tasks</h3>
      {rows.map((row, index) => (
        <TaskCard key={row.id} {...{ row, hasApp }} isNewest={index === 0} />
      ))}
    </section>
  );
}

function TaskCard({ row, hasApp, isNewest }: { row: TaskRow; hasApp: boolean; isNewest: boolean }) {
  const link = useLink();
  const { id, input, status, message, createdAt, failure } = row;
  const isRunning = status === 'working' || status === 'input_required';
  const [isOpen, setOpen] = useState(isNewest);
  return (
    <article className="task card padded stack" aria-label={input}>
      <div className="row">
        <Badge state={status} />
        <code className="clip">{input}</code>
        <small>{new Date(createdAt).toLocaleTimeString()}</small>
        {status === 'completed' && (
          <Button tone="quiet" onClick={() => setOpen(!isOpen)}>
            {isOpen ? 'Hide the result' : 'Show the result'}
          </Button>
        )}
        {isRunning ? (
          <Button icon={Square} onClick={() => link.act('cancelTask', { id })}>
            Cancel the task
          </Button>
        ) : (
          <Button
            icon={X}
            tone="quiet"
            label="Dismiss"
            onClick={() => link.act('dismissTask', { id })}
          />
        )}
      </div>
      {isRunning && message && <small aria-live="polite">{message}</small>}
      {status === 'failed' && <Alert failure={failure} />}
      {status === 'completed' && isOpen && <TaskResult {...{ row, hasApp }} />}
    </article>
  );
}

function TaskResult({ row: { id, tool }, hasApp }: { row: TaskRow; hasApp: boolean }) {
  const { value, failure } = useQuery('taskResult', { id });
  if (!value) return failure ? <Alert failure={failure} /> : <Loading />;
  return (
    <>
      {value.result.isError && <Alert failure={{ message: 'The tool reports an error.' }} />}
      {hasApp && <ToolApp call={{ tool, ...value }} />}
      <ResultContent result={value.result} />
    </>
  );
}
