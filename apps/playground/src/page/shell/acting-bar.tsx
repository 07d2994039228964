import { UserRound } from 'lucide-react';
import type { Actor } from '../../server/actor.js';
import { Button } from '../parts/button.js';

/** Stands above every view for as long as the tab acts as a caller. */
export function ActingBar(props: { actor: Actor; onChange(): void; onLeave(): void }) {
  const { id, tenant, roles, session } = props.actor;
  const facts = Object.entries({ tenant, roles: roles.join(', '), session });
  return (
    <section className="acting" aria-label="Acting as a caller">
      <UserRound size={16} aria-hidden />
      <p>
        Acting as <strong>{id}</strong>
        {facts.map(([label, text]) => text && <span key={label}>{` · ${label} ${text}`}</span>)}
      </p>
      <div className="row">
        <Button onClick={props.onChange}>Change</Button>
        <Button onClick={props.onLeave}>Back to the host</Button>
      </div>
    </section>
  );
}
