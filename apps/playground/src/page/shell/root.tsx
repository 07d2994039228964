import { useState } from 'react';
import type { Actor } from '../../server/actor.js';
import { saveActor } from '../link/acting.js';
import { LinkContext } from '../link/hooks.js';
import type { Link } from '../link/link.js';
import { App } from './app.js';

/** For another caller the whole page is built anew, on a new socket, so nothing of the last one's stays. */
export function Root({ first }: { first: Link }) {
  const [{ link, switches }, setCurrent] = useState({ link: first, switches: 0 });
  function actAs(actor: Actor | undefined): void {
    saveActor(actor);
    // The address may name a tool that only the last caller has.
    history.replaceState(null, '', location.href.replace(/(#[^?]*)\?.*/, '$1'));
    setCurrent({ link: link.handOver(actor), switches: switches + 1 });
  }
  return (
    <LinkContext key={switches} value={link}>
      <App onActAs={actAs} hasSwitched={switches > 0} />
    </LinkContext>
  );
}
