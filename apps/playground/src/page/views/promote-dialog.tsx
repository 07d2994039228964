import type { PluginStatus, PluginVersionStatus } from '@toolyard/plugins';
import { useLink, useTask } from '../link/hooks.js';
import { Button } from '../parts/button.js';
import { Dialog } from '../parts/dialog.js';
import { Alert } from '../parts/states.js';

interface PromoteDialogProps {
  plugin: PluginStatus;
  chosen: PluginVersionStatus;
  onClose(): void;
}

/** Says what a promotion breaks and whether it can be undone, and asks. */
export function PromoteDialog({ plugin, chosen, onClose }: PromoteDialogProps) {
  const link = useLink();
  const task = useTask<void>();
  const { name, serving, versions } = plugin;
  const { version, breaks = [] } = chosen;
  const place = versions.findIndex((it) => it.version === version);
  const hasFallback = versions
    .slice(place + 1)
    .some(({ state, retained }) => !retained && (state === 'serving' || state === 'standby'));
  const promote = () =>
    task.run(async () => {
      const now = await link.request('promotePlugin', { name, version });
      link.toast(`${name} ${version} is promoted, and ${now.serving ?? 'no version'} serves.`);
      onClose();
    });
  const isFinal = {
    message: `This cannot be undone until you put a lower version back: none is left at its source.`,
  };
  return (
    <Dialog
      title={`Promote ${name} ${version}?`}
      onClose={onClose}
      footer={
        <>
          <Button onClick={onClose}>{task.busy ? 'Hide' : 'Cancel'}</Button>
          <Button
            tone={breaks.length > 0 ? 'danger' : 'primary'}
            busy={task.busy}
            onClick={promote}
          >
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
      {!hasFallback && !task.busy && <Alert failure={isFinal} mild />}
      <Alert failure={task.failure} />
    </Dialog>
  );
}
