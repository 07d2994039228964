import { KeyRound } from 'lucide-react';
import { useState } from 'react';
import type { ExtensionRow } from '../../../server/protocol.js';
import { useLink } from '../../link/hooks.js';
import { Button } from '../../parts/button.js';
import { Alert } from '../../parts/states.js';
import { LoginButton } from './login-button.js';

/** Whether an extension is down only for want of a credential or a login. */
export function needsAccess({ error, hasLogin }: ExtensionRow): boolean {
  const { login, missing, refused } = error?.details ?? {};
  return Boolean((hasLogin && login) || missing?.length || refused?.length);
}

/**
 * The row to explain. Every list tries an instance that lacks a login again, and meanwhile the row stays
 * as it was, so that Log in is not taken from under the pointer, nor its error from the screen.
 */
export function useSettled(row: ExtensionRow): ExtensionRow {
  const [last, setLast] = useState(row);
  if (['starting', 'restarting'].includes(row.state) && last.error?.details?.login) return last;
  if (row !== last) setLast(row);
  return row;
}

/** Says what such an extension lacks, beside the button that gives it. */
export function AccessNeeded({ row, onEnter }: { row: ExtensionRow; onEnter(): void }) {
  const { actor } = useLink();
  const { missing = [], refused = [] } = row.error?.details ?? {};
  if (refused.length > 0) {
    return (
      <div className="row access">
        <p>This caller's {refused.join(' or ')} was refused.</p>
        <Button icon={KeyRound} tone="primary" onClick={onEnter}>
          Replace it
        </Button>
        <Reason row={row} />
      </div>
    );
  }
  if (missing.length > 0) {
    return (
      <div className="row access">
        <p>It needs this caller's own {missing.join(' and ')}.</p>
        <Button icon={KeyRound} tone="primary" onClick={onEnter}>
          Enter {missing.length > 1 ? 'them' : 'it'}
        </Button>
      </div>
    );
  }
  if (actor && !row.per)
    return <p>It needs a login that all callers share. Go back to the host to log in.</p>;
  return (
    <div className="row access">
      <p>Its server asks for a login.</p>
      <LoginButton name={row.name} />
      <Reason row={row} />
    </div>
  );
}

function Reason({ row }: { row: ExtensionRow }) {
  return (
    <details>
      <summary>Details</summary>
      <Alert failure={row.error} mild />
    </details>
  );
}
