import { memo, useState } from 'react';
import type { ScriptCallRow } from '../../server/scripts/call-rows.js';
import { Badge } from './badge.js';
import { Part } from './content.js';
import { count, duration } from './format.js';

/** A script's calls in the order in which it made them. Each opens to show what it gave. */
export function ScriptCalls({ rows }: { rows: readonly ScriptCallRow[] }) {
  const earlier = (rows.at(-1)?.index ?? 0) - rows.length;
  if (rows.length === 0) return null;
  return (
    <ol className="script-calls" aria-label="Calls of the script">
      {earlier > 0 && <li className="muted">Not shown: {count(earlier, 'earlier call')}</li>}
      {rows.map((row) => (
        <CallRow key={row.index} row={row} />
      ))}
    </ol>
  );
}

const CallRow = memo(({ row }: { row: ScriptCallRow }) => {
  const { tool, args, line, state, output, durationMs } = row;
  const [isOpen, setOpen] = useState(false);
  return (
    <li>
      <details className="call" onToggle={({ currentTarget }) => setOpen(currentTarget.open)}>
        <summary>
          <code className="clip">
            {tool} <span className="muted">{args}</span>
          </code>
          {line !== undefined && <small>line {line}</small>}
          {durationMs !== undefined && <small>{duration(durationMs)}</small>}
          <Badge state={state} />
        </summary>
        {isOpen && (
          <div className="columns">
            <div>
              <Part part={{ text: args }} />
            </div>
            <div>{output !== undefined && <Part part={{ text: output }} />}</div>
          </div>
        )}
      </details>
    </li>
  );
});
