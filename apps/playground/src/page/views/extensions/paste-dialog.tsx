import { useState } from 'react';
import { useLink, useTask } from '../../link/hooks.js';
import type { ResultOf } from '../../link/link.js';
import { Button } from '../../parts/button.js';
import { Field } from '../../parts/fields.js';
import { Alert } from '../../parts/states.js';
import type { Slot } from './dialog-slots.js';
import { FormDialog } from './form-dialog.js';

type Report = ResultOf<'importConfig'>;

const EXAMPLE = `{
  "mcpServers": {
    "files": { "command": "npx", "args": ["-y", "@modelcontextprotocol/server-filesystem", "."] }
  }
}`;

export function PasteDialog({ slot }: { slot: Slot }) {
  const link = useLink();
  const [text, setText] = useState('');
  // Replace applies to the text of the report, whatever has been typed since.
  const [last, setLast] = useState<Report & { text: string }>();
  const task = useTask<void>();
  const add = (pasted: string, replacing?: string[]) =>
    task.run(async () => {
      if (!replacing) setLast(undefined);
      const report = await link.request('importConfig', { text: pasted, replacing });
      const next = replacing && last ? combined(last, report) : report;
      setLast({ ...next, text: pasted });
      if (next.added.length > 0 && next.problems.length + next.taken.length === 0) slot.end();
    });
  const fault = last?.problems.find(({ mild }) => !mild);

  return (
    <FormDialog
      title="Paste a config"
      slot={slot}
      isFilled={text.trim() !== ''}
      busy={task.busy}
      failure={task.failure ?? (slot.isOpen ? undefined : fault)}
      endLabel={last?.added.length ? 'Done' : undefined}
      actions={
        <Button tone="primary" busy={task.busy} disabled={!text.trim()} onClick={() => add(text)}>
          Add and start
        </Button>
      }
    >
      <Field
        label="Config"
        hint="JSON, YAML or TOML, as Toolyard, Goose, Claude, Cursor, VS Code or Codex writes it."
        rows={last ? 6 : 14}
        placeholder={EXAMPLE}
        value={text}
        onChange={setText}
      />
      {last && <p role="status">Added: {last.added.join(', ') || 'nothing'}.</p>}
      {last?.taken.map((name) => (
        <div key={name} className="row">
          <span>There is already an extension "{name}".</span>
          <Button busy={task.busy} onClick={() => add(last.text, [name])}>
            Replace "{name}"
          </Button>
        </div>
      ))}
      {last?.problems.map((problem) => (
        <Alert key={problem.message} failure={problem} mild={problem.mild} />
      ))}
    </FormDialog>
  );
}

function combined(before: Report, after: Report): Report {
  const problems = [...before.problems, ...after.problems];
  return {
    added: [...before.added, ...after.added],
    taken: before.taken.filter((name) => !after.added.includes(name)),
    problems: [...new Map(problems.map((it) => [it.message, it])).values()],
  };
}
