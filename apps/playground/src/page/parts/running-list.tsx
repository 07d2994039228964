import { LoaderCircle } from 'lucide-react';
import type { Tasks } from '../link/hooks.js';
import { Button } from './button.js';

interface RunningListProps {
  tasks: Tasks<unknown>;
  /** The key of the panel in sight, which has its own Cancel. */
  selected: string | undefined;
  nameOf?(key: string): string;
  onSelect(key: string): void;
}

/** The work that runs in other panels, so that no filter puts it out of reach. */
export function RunningList({ tasks, selected, nameOf = String, onSelect }: RunningListProps) {
  const keys = tasks.running.filter((key) => key !== selected);
  if (keys.length === 0) return null;
  return (
    <ol className="running" aria-label="Running">
      {keys.map((key) => (
        <li key={key}>
          <LoaderCircle size={15} className="spin" aria-hidden />
          <Button tone="quiet" onClick={() => onSelect(key)}>
            <code className="clip">{nameOf(key)}</code>
          </Button>
          <Button label={`Cancel ${nameOf(key)}`} onClick={tasks.of(key).cancel}>
            Cancel
          </Button>
        </li>
      ))}
    </ol>
  );
}
