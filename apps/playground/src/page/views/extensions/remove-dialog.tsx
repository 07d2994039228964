import { useLink } from '../../link/hooks.js';
import { Button } from '../../parts/button.js';
import { Dialog } from '../../parts/dialog.js';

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
      <p>
        Its processes stop and its tools leave the list. No file is changed until you save an
        export.
      </p>
    </Dialog>
  );
}
