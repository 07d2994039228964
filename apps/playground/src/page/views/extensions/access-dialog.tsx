import { LogOut } from 'lucide-react';
import { type FormEvent, useState } from 'react';
import type { ExtensionRow } from '../../../server/protocol.js';
import { useLink, useQuery, useTask } from '../../link/hooks.js';
import { Button } from '../../parts/button.js';
import { Dialog } from '../../parts/dialog.js';
import { Field } from '../../parts/fields.js';
import { Alert } from '../../parts/states.js';
import { LoginButton } from './login-button.js';

/** The credentials and the login with which this tab's caller, or the host, uses an extension. */
export function AccessDialog({ row, onClose }: { row: ExtensionRow; onClose(): void }) {
  const { name, per, credentials, hasLogin, error } = row;
  const { actor } = useLink();
  const [changes, setChanges] = useState(0);
  const stored = useQuery('listCredentials', actor && { name }, changes);
  return (
    <Dialog
      title={`Access to ${name} for ${actor?.id ?? 'the host'}`}
      onClose={onClose}
      footer={<Button onClick={onClose}>Done</Button>}
    >
      {!actor && credentials.length > 0 && (
        <p>Each caller has its own {credentials.join(' and ')}. Act as a caller to enter one.</p>
      )}
      {actor &&
        credentials.map((credential) => (
          <Credential
            key={credential}
            name={credential}
            isSet={stored.value?.find((it) => it.name === credential)?.isSet}
            onChanged={() => setChanges((count) => count + 1)}
          />
        ))}
      <Alert failure={stored.failure} />
      {/* The dialog covers the row, where a value that does not work would be explained. */}
      {actor && !error?.details?.missing && !error?.details?.login && <Alert failure={error} />}
      {hasLogin && actor && !per && (
        <p>
          All callers share one login, which only the host can change. For a login of each caller's
          own, give the extension an instance per caller.
        </p>
      )}
      {hasLogin && (per || !actor) && <Login name={name} />}
    </Dialog>
  );
}

/** `isSet` is absent until it is known. */
function Credential(props: { name: string; isSet: boolean | undefined; onChanged(): void }) {
  const { name, isSet, onChanged } = props;
  const link = useLink();
  const [value, setValue] = useState('');
  const task = useTask<void>();
  const change = (request: () => Promise<void>) =>
    task.run(async () => {
      await request();
      setValue('');
      onChanged();
    });
  function save(event: FormEvent): void {
    event.preventDefault();
    void change(() => link.request('setCredential', { name, value: value.trim() }));
  }
  const standing = isSet ? 'A value is stored. It is never shown.' : 'No value is stored.';
  return (
    <form className="credential" aria-label={name} onSubmit={save}>
      <Field label={name} type="password" required value={value} onChange={setValue} />
      <Button type="submit" tone="primary">
        {isSet ? 'Replace' : 'Save'}
      </Button>
      <Button onClick={() => change(() => link.request('deleteCredential', { name }))}>
        Delete
      </Button>
      <small role="status">{isSet !== undefined && standing}</small>
      <Alert failure={task.failure} />
    </form>
  );
}

function Login({ name }: { name: string }) {
  const link = useLink();
  const { value, failure, busy, run } = useTask<{ loggedOut: boolean }>();
  return (
    <>
      <p>If its server asks for a login, this tab goes to the provider and comes back.</p>
      <div className="row access">
        <LoginButton name={name} />
        <Button
          icon={LogOut}
          busy={busy}
          onClick={() => run(() => link.request('logOut', { name }))}
        >
          Log out
        </Button>
        <small role="status">
          {value && (value.loggedOut ? 'You are logged out.' : 'There was no login.')}
        </small>
        <Alert failure={failure} />
      </div>
    </>
  );
}
