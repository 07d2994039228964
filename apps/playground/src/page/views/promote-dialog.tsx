import type { PluginStatus, PluginVersionStatus } from '@toolyard/plugins';
import { Button } from '../parts/button.js';
import { Dialog } from '../parts/dialog.js';
import { Alert } from '../parts/states.js';

const FINAL = {
  message: 'No lower version is left at its source. To undo this, you will have to put one back.',
};

interface PromoteDialogProps {
  plugin: PluginStatus;
  chosen: PluginVersionStatus;
  onPromote(): void;
  onClose(): void;
}

/** Says what a promotion breaks and whether it can be undone, and asks. */
export function PromoteDialog({ plugin, chosen, onPromote, onClose }: PromoteDialogProps) {
  const { name, serving, versions } = plugin;
  const { version, breaks = [] } = chosen;
  const place = versions.findIndex((it) => it.version === version);
  const hasFallback = versions
    .slice(place + 1)
    .some(({ state, retained }) => !retained && (state === 'serving' || state === 'standby'));
  return (
    <Dialog
      title={`Promote ${name} ${version}?`}
      onClose={onClose}
      footer={
        <>
          <Button onClick={onClose}>Cancel</Button>
          <Button tone={breaks.length > 0 ? 'danger' : 'primary'} onClick={onPromote}>
            Promote
          </Button>
        </>
      }
    >
      {breaks.length > 0 && (
        <>
          <p>It breaks the callers of {serving}:</p>
          <ul className="changes">
            {breaks.map((change) => (
              <li key={change}>
                <code>{change}</code>
              </li>
            ))}
          </ul>
        </>
      )}
      <p>
        {place === 0
          ? 'It will get all callers.'
          : 'It will get all callers, unless a higher version can then take its place.'}
        {hasFallback && ' You can undo this afterwards.'}
      </p>
      {!hasFallback && <Alert failure={FINAL} mild />}
    </Dialog>
  );
}
