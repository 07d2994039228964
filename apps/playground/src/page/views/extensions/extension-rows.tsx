import { Pause, Pencil, Play, RotateCw, Trash2 } from 'lucide-react';
import type { ExtensionRow } from '../../../server/protocol.js';
import { useLink } from '../../link/hooks.js';
import { Badge } from '../../parts/badge.js';
import { Button } from '../../parts/button.js';
import { clock, duration } from '../../parts/format.js';
import { Alert } from '../../parts/states.js';

/** One extension, and below it the reason why it is down, or was. */
export function ExtensionRows(props: {
  row: ExtensionRow;
  onOpen(kind: 'edit' | 'mend' | 'remove'): void;
}) {
  const { name, description, type, state, toolCount, startupMs, readyAt, restarts } = props.row;
  const { error, lastCrash, editable, unread } = props.row;
  const link = useLink();
  const isOff = state === 'stopped';
  return (
    <tbody aria-label={name}>
      <tr>
        <th scope="row" className="name">
          <div className="clip">{name}</div>
          <small className="clip" title={description}>
            {description}
          </small>
        </th>
        <td>
          <Badge state={state} />
        </td>
        <td>
          <code className="tag">{type}</code>
        </td>
        <td className="number" data-label="Tools">
          {toolCount?.toLocaleString('en') ?? '–'}
        </td>
        <td className="number" data-label="Started">
          {readyAt ? clock(readyAt) : '–'}
          {readyAt && <small>in {duration(startupMs)}</small>}
        </td>
        <td className="number" data-label="Restarts">
          {restarts}
        </td>
        <td className="actions">
          <Button
            icon={RotateCw}
            tone="quiet"
            label={`Restart ${name}`}
            disabled={isOff || unread}
            onClick={() => link.act('restartExtension', { name })}
          />
          <Button
            icon={isOff ? Play : Pause}
            tone="quiet"
            label={`${isOff ? 'Enable' : 'Disable'} ${name}`}
            disabled={unread}
            onClick={() => link.act(isOff ? 'enableExtension' : 'disableExtension', { name })}
          />
          <Button
            icon={Pencil}
            tone="quiet"
            label={`Edit ${name}`}
            disabled={!editable}
            onClick={() => props.onOpen(unread ? 'mend' : 'edit')}
          />
          <Button
            icon={Trash2}
            tone="quiet"
            label={`Remove ${name}`}
            disabled={!editable}
            onClick={() => props.onOpen('remove')}
          />
        </td>
      </tr>
      {(error || lastCrash) && (
        <tr className="reason">
          <td colSpan={7}>
            <Alert failure={error} />
            {lastCrash && lastCrash.message !== error?.message && (
              <details>
                <summary>
                  It crashed at {clock(lastCrash.time)}: {lastCrash.message.split('\n', 1)}
                </summary>
                <Alert failure={lastCrash} mild />
              </details>
            )}
          </td>
        </tr>
      )}
    </tbody>
  );
}
