import { RefreshCw } from 'lucide-react';
import { useLink, useLive, useTask } from '../../link/hooks.js';
import { Button } from '../../parts/button.js';
import { Dialog } from '../../parts/dialog.js';
import { Alert } from '../../parts/states.js';

/** For an entry that could not be read: what was written is only in the file, so it is fixed there. */
export function MendDialog(props: { name: string; onWriteAnew(): void; onClose(): void }) {
  const { name, onWriteAnew, onClose } = props;
  const link = useLink();
  const error = useLive('extensions').find((row) => row.name === name)?.error;
  const task = useTask<void>();
  const reread = async () => {
    await link.request('rereadEntry', { name });
    onClose();
  };
  return (
    <Dialog
      title={`Fix ${name}`}
      wide
      onClose={onClose}
      footer={
        <>
          <Button onClick={onWriteAnew}>Use an empty form</Button>
          <Button icon={RefreshCw} tone="primary" busy={task.busy} onClick={() => task.run(reread)}>
            Read it again
          </Button>
        </>
      }
    >
      <p>
        Fix this entry in your config file and save it, then read it again. The others keep running.
      </p>
      {!task.busy && <Alert failure={task.failure ?? error} />}
    </Dialog>
  );
}
