import { X } from 'lucide-react';
import { useEffect, useState } from 'react';
import type { Failure } from '../../server/protocol.js';
import { useLink } from '../link/hooks.js';
import { takeLoginAnswer } from '../link/login.js';
import { Button } from '../parts/button.js';
import { Alert } from '../parts/states.js';

/** Finishes the login from which this tab has come back. A refusal stays until it is dismissed. */
export function LoginOutcome() {
  const link = useLink();
  const [failure, setFailure] = useState<Failure>();
  useEffect(() => {
    const query = takeLoginAnswer();
    if (query === null) return;
    link
      .request('finishLogin', { query })
      .then(({ extension }) => link.toast(`You are logged in to ${extension}.`), setFailure);
  }, [link]);
  if (!failure) return null;
  return (
    <section className="resumed stack" aria-label="The login failed">
      <div className="row apart">
        <h2>The login failed</h2>
        <Button icon={X} tone="quiet" label="Dismiss" onClick={() => setFailure(undefined)} />
      </div>
      <Alert failure={failure} />
    </section>
  );
}
