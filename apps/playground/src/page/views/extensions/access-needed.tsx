import { KeyRound } from 'lucide-react';
import type { ExtensionRow } from '../../../server/protocol.js';
import { useLink } from '../../link/hooks.js';
import { Button } from '../../parts/button.js';
import { Alert } from '../../parts/states.js';
import { LoginButton } from './login-button.js';

/** Whether an extension is down only for want of a credential or a login. */
export function needsAccess({ error, hasLogin }: ExtensionRow): boolean {
  return Boolean((hasLogin && error?.details?.login) || error?.details?.missing?.length);
}

/** Says what such an extension lacks, beside the button that gives it. */
export function AccessNeeded({ row, onEnter }: { row: ExtensionRow; onEnter(): void }) {
  const { actor } = useLink();
  const { missing = [] } = row.error?.details ?? {};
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
      <details>
        <summary>Details</summary>
        <Alert failure={row.error} mild />
      </details>
    </div>
  );
}
