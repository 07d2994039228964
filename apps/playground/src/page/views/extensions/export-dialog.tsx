import { Download, FilePlus, Save } from 'lucide-react';
import { useRef, useState } from 'react';
import type { Failure } from '../../../server/protocol.js';
import { useLink, useLive, useQuery, useTask } from '../../link/hooks.js';
import type { ResultOf } from '../../link/link.js';
import { Button } from '../../parts/button.js';
import { Dialog } from '../../parts/dialog.js';
import { CodeEditor } from '../../parts/heavy.js';
import { Alert } from '../../parts/states.js';

type Saved = ResultOf<'saveExport'>;

export function ExportDialog({ onClose }: { onClose(): void }) {
  const link = useLink();
  const { file } = useLive('setup');
  const { value: { text, whyNotToFile } = {}, failure } = useQuery('exportConfig', {});
  const [storeSecrets, setStoreSecrets] = useState(true);
  const saving = useTask<Saved>();
  const request = useRef<Promise<Saved>>(undefined);
  const save = (toConfigFile: boolean) =>
    saving.run(() => {
      request.current = link.request('saveExport', { toConfigFile, storeSecrets });
      return request.current;
    });
  const close = () => {
    // A save goes on without the dialog, so its outcome is told in the corner.
    if (saving.busy) {
      request.current?.then(
        (saved) => link.toast([`Saved as ${saved.file}`, ...saved.notes].join('\n')),
        ({ message }: Failure) => link.toast(message, 'bad'),
      );
    }
    onClose();
  };
  const href = `data:application/yaml;charset=utf-8,${encodeURIComponent(text ?? '')}`;
  const fileName = file?.split(/[/\\]/).at(-1);
  const canSaveToFile = file !== undefined && whyNotToFile === undefined;

  return (
    <Dialog
      title="Export as toolyard.yaml"
      wide
      onClose={close}
      footer={
        text && (
          <>
            <Alert failure={saving.failure} />
            {saving.value?.notes.map((message) => (
              <Alert key={message} failure={{ message }} mild />
            ))}
            <p className="export-saved" role="status">
              {saving.value && `Saved as ${saving.value.file}`}
            </p>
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
        This is the download, which has a reference in place of each variable and header. A saved
        file leaves out only the secrets. A new one goes into the folder where you started.
      </p>
      {whyNotToFile && (
        <Alert failure={{ message: `${fileName} cannot be saved to. ${whyNotToFile}` }} mild />
      )}
      <label className="export-choice">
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
