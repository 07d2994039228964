import { Download, Save } from 'lucide-react';
import { useState } from 'react';
import { useLink, useQuery, useTask } from '../../link/hooks.js';
import type { ResultOf } from '../../link/link.js';
import { Button } from '../../parts/button.js';
import { Dialog } from '../../parts/dialog.js';
import { Field } from '../../parts/fields.js';
import { CodeEditor } from '../../parts/heavy.js';
import { Alert } from '../../parts/states.js';

const EXAMPLE = `{
  "mcpServers": {
    "files": { "command": "npx", "args": ["-y", "@modelcontextprotocol/server-filesystem", "."] }
  }
}`;

export function PasteDialog({ onClose }: { onClose(): void }) {
  const link = useLink();
  const [text, setText] = useState('');
  const task = useTask<ResultOf<'importConfig'>>();
  const add = async () => {
    const report = await link.request('importConfig', { text });
    if (report.added.length > 0 && report.problems.length === 0) onClose();
    return report;
  };
  return (
    <Dialog
      title="Paste a config"
      wide
      onClose={onClose}
      footer={
        <>
          <Button onClick={onClose}>{task.value?.added.length ? 'Done' : 'Cancel'}</Button>
          <Button
            tone="primary"
            busy={task.busy}
            disabled={!text.trim()}
            onClick={() => task.run(add)}
          >
            Add and start
          </Button>
        </>
      }
    >
      <Field
        label="Config"
        hint="JSON, YAML or TOML, as Toolyard, Goose, Claude, Cursor, VS Code or Codex writes it."
        rows={14}
        placeholder={EXAMPLE}
        value={text}
        onChange={setText}
      />
      <Alert failure={task.failure} />
      {task.value && <p role="status">Added: {task.value.added.join(', ') || 'nothing'}.</p>}
      {task.value?.problems.map((message) => (
        <Alert key={message} failure={{ message }} mild />
      ))}
    </Dialog>
  );
}

export function ExportDialog({ onClose }: { onClose(): void }) {
  const link = useLink();
  const { value: text, failure } = useQuery('exportConfig', {});
  const saving = useTask<string>();
  const href = `data:application/yaml;charset=utf-8,${encodeURIComponent(text ?? '')}`;
  return (
    <Dialog
      title="Export as toolyard.yaml"
      wide
      onClose={onClose}
      footer={
        text && (
          <>
            <Alert failure={saving.failure} />
            <small role="status">{saving.value && `Saved as ${saving.value}`}</small>
            <a className="button" href={href} download="toolyard.yaml">
              <Download size={15} aria-hidden /> Download
            </a>
            <Button
              icon={Save}
              tone="primary"
              busy={saving.busy}
              onClick={() => saving.run(() => link.request('saveExport', {}))}
            >
              Save as a new file
            </Button>
          </>
        )
      }
    >
      <p className="muted">
        Values of variables and headers never reach this page, so the download has a reference for
        each. A saved file keeps them, all but the secrets. It goes into the folder where you
        started the playground.
      </p>
      <Alert failure={failure} />
      {text && <CodeEditor label="toolyard.yaml" language="yaml" initial={text} />}
    </Dialog>
  );
}

export function RemoveDialog({ name, onClose }: { name: string; onClose(): void }) {
  const link = useLink();
  const remove = () => {
    void link.act('removeExtension', { name });
    onClose();
  };
  return (
    <Dialog
      title={`Remove ${name}?`}
      onClose={onClose}
      footer={
        <>
          <Button onClick={onClose}>Cancel</Button>
          <Button tone="danger" onClick={remove}>
            Remove
          </Button>
        </>
      }
    >
      <p>Its processes stop and its tools leave the list. No file is changed.</p>
    </Dialog>
  );
}
