import { useLive } from '../../link/hooks.js';
import { Badge } from '../../parts/badge.js';
import { Button } from '../../parts/button.js';

interface TaskLinksProps {
  /** The tool in sight, whose panel has its own tasks. */
  selected: string | undefined;
  onSelect(tool: string): void;
}

/** The tasks of other tools, so that no filter or reload puts one out of reach. */
export function TaskLinks({ selected, onSelect }: TaskLinksProps) {
  const rows = useLive('tasks').filter(({ tool }) => tool !== selected);
  if (rows.length === 0) return null;
  return (
    <ol className="running" aria-label="Tasks of other tools">
      {rows.map(({ id, tool, status }) => (
        <li key={id}>
          <Button tone="quiet" onClick={() => onSelect(tool)}>
            <code className="clip">{tool}</code>
          </Button>
          <Badge state={status} />
        </li>
      ))}
    </ol>
  );
}
