import { type FormEvent, useState } from 'react';
import { ACTOR_LIMITS, type Actor } from '../../server/actor.js';
import { Button } from '../parts/button.js';
import { Dialog } from '../parts/dialog.js';
import { Field } from '../parts/fields.js';
import { Alert } from '../parts/states.js';

interface CallerDialogProps {
  actor: Actor | undefined;
  onActAs(actor: Actor): void;
  onClose(): void;
}

/** Asks whom this tab is to act as. */
export function CallerDialog({ actor, onActAs, onClose }: CallerDialogProps) {
  const [texts, setTexts] = useState({
    id: actor?.id ?? '',
    tenant: actor?.tenant ?? '',
    roles: actor?.roles.join(', ') ?? '',
    session: actor?.session ?? '',
  });
  const [problem, setProblem] = useState<string>();
  const box = (key: keyof typeof texts) => ({
    value: texts[key],
    maxLength: ACTOR_LIMITS.chars,
    onChange: (text: string) => setTexts((old) => ({ ...old, [key]: text })),
  });

  function submit(event: FormEvent): void {
    event.preventDefault();
    const id = texts.id.trim();
    const roles = [...new Set(texts.roles.split(',').flatMap((role) => role.trim() || []))];
    if (!id) setProblem('Give the caller an id.');
    else if (roles.length > ACTOR_LIMITS.roles)
      setProblem(`Give at most ${ACTOR_LIMITS.roles} roles.`);
    else
      onActAs({
        id,
        roles,
        tenant: texts.tenant.trim() || undefined,
        session: texts.session.trim() || undefined,
      });
  }

  return (
    <Dialog
      title="Act as a caller"
      onClose={onClose}
      footer={
        <>
          <Button onClick={onClose}>Cancel</Button>
          <Button tone="primary" type="submit" form="caller">
            Act as this caller
          </Button>
        </>
      }
    >
      <p className="muted">
        This tab gets that caller's tools, instances, credentials and chat. Calls that it has
        running are cancelled. Other tabs stay as they are.
      </p>
      <form id="caller" className="form-grid" onSubmit={submit}>
        <Field label="Id" hint="Any name. It needs no account." required {...box('id')} />
        <Field label="Tenant" hint="Optional." {...box('tenant')} />
        <Field label="Roles" hint="Optional, with commas between them." {...box('roles')} />
        <Field label="Session" hint="If empty, this tab is the session." {...box('session')} />
      </form>
      <Alert failure={problem ? { message: problem } : undefined} />
    </Dialog>
  );
}
