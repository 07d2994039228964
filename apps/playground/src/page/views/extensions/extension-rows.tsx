import { KeyRound, Pause, Pencil, Play, RotateCw, Trash2 } from 'lucide-react';
import { useRef, useState } from 'react';
import { createPortal } from 'react-dom';
import type { ExtensionRow } from '../../../server/protocol.js';
import { useLink } from '../../link/hooks.js';
import { Badge } from '../../parts/badge.js';
import { Button } from '../../parts/button.js';
import { clock, count, duration } from '../../parts/format.js';
import { Alert } from '../../parts/states.js';
import { AccessDialog } from './access-dialog.js';
import { AccessNeeded, needsAccess, useSettled } from './access-needed.js';
import { ProtectionRow } from './protection-row.js';

/** One extension, and below it the reason why it is down, or was. */
export function ExtensionRows(props: {
  row: ExtensionRow;
  onOpen(kind: 'edit' | 'mend' | 'remove'): void;
}) {
  const { name, description, type, state, toolCount, startupMs, readyAt, restarts } = props.row;
  const settled = useSettled(props.row);
  const { error } = settled;
  const { lastCrash, editable, unread, per, instances, credentials, hasLogin } = props.row;
  const [showsAccess, setShowsAccess] = useState(false);
  const accessButton = useRef<HTMLButtonElement>(null);
  // The dialog gives the focus back, and the button that asks for a credential is gone by then.
  const enterCredentials = (): void => {
    accessButton.current?.focus();
    setShowsAccess(true);
  };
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
          {per && (
            <small className="instances">
              per {per}
              {instances !== undefined && `, ${count(instances, 'instance')}`}
            </small>
          )}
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
          {(hasLogin || credentials.length > 0) && (
            <Button
              ref={accessButton}
              icon={KeyRound}
              tone="quiet"
              label={`Access to ${name}`}
              disabled={isOff}
              onClick={() => setShowsAccess(true)}
            />
          )}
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
      <ProtectionRow row={props.row} />
      {(error || lastCrash) && (
        <tr className="reason">
          <td colSpan={7}>
            {needsAccess(settled) ? (
              <AccessNeeded row={settled} onEnter={enterCredentials} />
            ) : (
              <Alert failure={error} />
            )}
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
      {showsAccess &&
        createPortal(
          <AccessDialog row={props.row} onClose={() => setShowsAccess(false)} />,
          document.body,
        )}
    </tbody>
  );
}
