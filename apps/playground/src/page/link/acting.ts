import type { Actor } from '../../server/actor.js';

const ITEM = 'toolyard-caller-1';

/** The caller that this tab acts as. */
export function savedActor(): Actor | undefined {
  return JSON.parse(sessionStorage.getItem(ITEM) ?? 'null') ?? undefined;
}

export function saveActor(actor: Actor | undefined): void {
  sessionStorage.setItem(ITEM, JSON.stringify(actor ?? null));
}

/** The address of the socket for a page that acts as this caller, or as the host. */
export function socketUrl(page: string, actor: Actor | undefined): string {
  const query = new URLSearchParams({ page });
  const token = new URLSearchParams(location.search).get('token');
  if (token) query.set('token', token);
  if (actor) query.set('caller', actor.id);
  if (actor?.tenant) query.set('tenant', actor.tenant);
  if (actor?.session) query.set('session', actor.session);
  for (const role of actor?.roles ?? []) query.append('role', role);
  return `ws://${location.host}${location.pathname}?${query}`;
}
