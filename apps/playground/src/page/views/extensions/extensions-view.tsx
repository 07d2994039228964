import { Blocks, ClipboardPaste, Download, Plus, RefreshCw } from 'lucide-react';
import type { Capability } from '../../../server/protocol.js';
import { useLink, useLive, useQuery, useTask } from '../../link/hooks.js';
import { Badge } from '../../parts/badge.js';
import { Button } from '../../parts/button.js';
import { count } from '../../parts/format.js';
import { Alert, Empty } from '../../parts/states.js';
import { View } from '../../parts/view.js';
import { type Purpose, type Slot, useDialogSlots } from './dialog-slots.js';
import { EntryDialog } from './entry-dialog.js';
import { ExportDialog } from './export-dialog.js';
import { ExtensionRows } from './extension-rows.js';
import { MendDialog } from './mend-dialog.js';
import { PasteDialog } from './paste-dialog.js';
import { RemoveDialog } from './remove-dialog.js';

export function ExtensionsView() {
  const extensions = useLive('extensions');
  const { problems } = useLive('setup');
  const { slots, show } = useDialogSlots();
  const unasked = extensions.filter(
    (it) => it.per && it.state === 'idle' && it.toolCount === undefined,
  );
  useQuery('wakeInstances', unasked.length > 0 ? {} : undefined, [
    useLive('toolsVersion'),
    unasked.map(({ name }) => name),
  ]);
  const ready = extensions.filter(({ state }) => state === 'ready');
  const tools = ready.reduce((sum, { toolCount = 0 }) => sum + toolCount, 0);

  return (
    <View
      title="Extensions"
      lead={`${ready.length} of ${extensions.length} ready, with ${count(tools, 'tool')}.`}
      actions={
        <>
          <Button icon={Download} onClick={() => show({ kind: 'export' })}>
            Export
          </Button>
          <Button icon={ClipboardPaste} onClick={() => show({ kind: 'paste' })}>
            Paste config
          </Button>
          <Button icon={Plus} tone="primary" onClick={() => show({ kind: 'add' })}>
            Add extension
          </Button>
        </>
      }
    >
      {problems.map(({ severity, message }) => (
        <Alert key={message} failure={{ message }} mild={severity === 'warning'} />
      ))}
      {slots.map((one) => (
        <ViewDialog key={one.id} {...one} show={show} />
      ))}
      <div className="card scroll-x">
        {extensions.length === 0 ? (
          <Empty icon={Blocks} title="No extensions yet">
            <p>Add one with the form, or paste the config of any MCP client.</p>
          </Empty>
        ) : (
          <table className="extensions" aria-label="Extensions">
            <thead>
              <tr>
                <th>Name</th>
                <th>State</th>
                <th>Type</th>
                <th className="number">Tools</th>
                <th className="number">Started</th>
                <th className="number">Restarts</th>
                <th aria-label="Actions" />
              </tr>
            </thead>
            {extensions.map((row) => (
              <ExtensionRows
                key={row.name}
                row={row}
                onOpen={(kind) => show({ kind, name: row.name })}
              />
            ))}
          </table>
        )}
      </div>
      <Capabilities />
    </View>
  );
}

function ViewDialog(props: Purpose & { slot: Slot; show(purpose: Purpose): void }) {
  const { slot, show } = props;
  switch (props.kind) {
    case 'add':
    case 'edit':
      return <EntryDialog name={props.name} slot={slot} />;
    case 'paste':
      return <PasteDialog slot={slot} />;
    case 'export':
      return <ExportDialog onClose={slot.end} />;
    case 'remove':
      return <RemoveDialog name={props.name} onClose={slot.end} />;
    case 'mend': {
      const writeAnew = () => {
        slot.end();
        show({ kind: 'edit', name: props.name });
      };
      return <MendDialog name={props.name} onWriteAnew={writeAnew} onClose={slot.end} />;
    }
  }
}

function Capabilities() {
  const { uv, docker } = useLive('capabilities');
  return (
    <div className="columns">
      <CapabilityCard title="Inline Python" capability={uv} />
      <CapabilityCard title="Containers" capability={docker} />
    </div>
  );
}

function CapabilityCard({ title, capability }: { title: string; capability?: Capability }) {
  const link = useLink();
  const check = useTask();
  return (
    <section className="card padded capability" aria-label={title}>
      <div className="row">
        <h3>{title}</h3>
        <Badge state={capability ? (capability.available ? 'on' : 'off') : 'checking'} />
        {capability?.available === false && (
          <Button
            icon={RefreshCw}
            tone="quiet"
            busy={check.busy}
            onClick={() => check.run(() => link.act('checkCapabilities', {}))}
          >
            Check again
          </Button>
        )}
      </div>
      <p className="muted">{capability?.detail}</p>
    </section>
  );
}
