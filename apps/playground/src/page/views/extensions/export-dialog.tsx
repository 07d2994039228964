import { Download, FilePlus, Save } from 'lucide-react';
import { useState } from 'react';
import { useLink, useLive, useQuery, useTask } from '../../link/hooks.js';
import type { ResultOf } from '../../link/link.js';
import { Button } from '../../parts/button.js';
import { Dialog } from '../../parts/dialog.js';
import { CodeEditor } from '../../parts/heavy.js';
import { Alert } from '../../parts/states.js';

export function ExportDialog({ onClose }: { onClose(): void }) {
  const link = useLink();
  const { file } = useLive('setup');
  const { value: { text, whyNotToFile } = {}, failure } = useQuery('exportConfig', {});
  const [storeSecrets, setStoreSecrets] = useState(true);
  const saving = useTask<ResultOf<'saveExport'>>();
  const save = (toConfigFile: boolean) =>
    saving.run(() => link.request('saveExport', { toConfigFile, storeSecrets }));
  const href = `data:application/yaml;charset=utf-8,${encodeURIComponent(text ?? '')}`;
  const fileName = file?.split(/[/\\]/).at(-1);
  const canSaveToFile = file !== undefined && whyNotToFile === undefined;

  return (
    <Dialog
      title="Export as toolyard.yaml"
      wide
      onClose={() => saving.busy || onClose()}
      footer={
        text && (
          <>
            <Alert failure={saving.failure} />
            {saving.value?.notes.map((message) => (
              <Alert key={message} failure={{ message }} mild />
            ))}
            <small role="status">{saving.value && `Saved as ${saving.value.file}`}</small>
            <a className="button" href={href} download="toolyard.yaml">
              <Download size={15} aria-hidden /> Download
            </a>
            <Button
              icon={FilePlus}
              tone={canSaveToFile ? undefined : 'primary'}
              busy={saving.busy}
              onClick={() => save(false)}
            >
              Save as a new file
            </Button>
            {canSaveToFile && (
              <Button icon={Save} tone="primary" busy={saving.busy} onClick={() => save(true)}>
                Save to {fileName}
              </Button>
            )}
          </>
        )
      }
    >
      <p className="muted">
        Values of variables and headers never reach this page, so the download has a reference for
        each. A saved file keeps them, all but the secrets. A new one goes into the folder where you
        started the playground.
        {whyNotToFile && ` ${fileName} cannot be saved to. ${whyNotToFile}`}
      </p>
      <label className="row">
        <input
          type="checkbox"
          checked={storeSecrets}
          onChange={(event) => setStoreSecrets(event.target.checked)}
        />
        When saving, put the secrets in my secret store, so that the file runs as it is
      </label>
      <Alert failure={failure} />
      {text && <CodeEditor key={text} label="toolyard.yaml" language="yaml" initial={text} />}
    </Dialog>
  );
}
