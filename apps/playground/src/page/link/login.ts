import { LOGIN_ITEMS } from '../../server/protocol.js';
import type { Link } from './link.js';

/**
 * Takes this tab to the provider, so there is no popup to block. What the callback needs to bring it
 * back stays in the tab's own storage, where no other tab or browser finds it.
 */
export async function goToLogin(link: Link, extension: string, signal: AbortSignal): Promise<void> {
  const { url } = await link.request('beginLogin', { name: extension }, { signal });
  const state = new URL(url).searchParams.get('state');
  sessionStorage.setItem(LOGIN_ITEMS.begun, JSON.stringify({ state, page: location.href }));
  location.assign(url);
}

/** The query with which the provider has sent this tab back, if it has. It is given once. */
export function takeLoginAnswer(): string | null {
  const query = sessionStorage.getItem(LOGIN_ITEMS.answer);
  sessionStorage.removeItem(LOGIN_ITEMS.answer);
  return query;
}
