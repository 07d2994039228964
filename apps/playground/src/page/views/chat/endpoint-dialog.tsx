import { type FormEvent, useState } from 'react';
import { useLink, useLive, useTask } from '../../link/hooks.js';
import { Button } from '../../parts/button.js';
import { Dialog } from '../../parts/dialog.js';
import { Field } from '../../parts/fields.js';
import { Alert } from '../../parts/states.js';

interface EndpointDialogProps {
  hidden: boolean;
  /** Escape only hides it, so that what was typed is there when it is opened again. */
  onHide(): void;
  onClose(): void;
}

/** Names the model's endpoint. The key goes to the server and never comes back. */
export function EndpointDialog({ hidden, onHide, onClose }: EndpointDialogProps) {
  const link = useLink();
  const current = useLive('chat');
  const [baseUrl, setBaseUrl] = useState(current?.baseUrl ?? '');
  const [model, setModel] = useState(current?.model ?? '');
  const [apiKey, setApiKey] = useState('');
  const [timeout, setSeconds] = useState(String(current?.timeout ?? 120));
  const task = useTask();
  const submit = (event: FormEvent) => {
    event.preventDefault();
    const settings = { baseUrl, model, apiKey, timeout: Number(timeout) };
    void task.run(() => link.request('setChatEndpoint', settings).then(onClose));
  };
  const keepsKey = current?.hasKey && current.baseUrl === baseUrl;
  if (hidden) return null;
  return (
    <Dialog
      title="Model endpoint"
      onClose={onHide}
      footer={
        <>
          <Button onClick={onClose}>Cancel</Button>
          <Button tone="primary" type="submit" form="endpoint" busy={task.busy}>
            Save
          </Button>
        </>
      }
    >
      <form id="endpoint" className="stack" onSubmit={submit}>
        <Field
          label="Base URL"
          hint="Any service that speaks OpenAI's Chat Completions."
          placeholder="http://localhost:11434/v1"
          required
          value={baseUrl}
          onChange={setBaseUrl}
        />
        <Field label="Model" required value={model} onChange={setModel} />
        <Field
          label="API key"
          type="password"
          hint="Optional. The server keeps it in memory, and sends it only to this URL."
          placeholder={keepsKey ? 'Leave empty to keep the current key' : undefined}
          value={apiKey}
          onChange={setApiKey}
        />
        <Field
          label="Timeout"
          hint="Seconds that the model may be silent, before its reply or within it."
          type="number"
          min={0.1}
          max={86_400}
          step="any"
          required
          value={timeout}
          onChange={setSeconds}
        />
        <Alert failure={task.failure} />
      </form>
    </Dialog>
  );
}
