import { oneTimeLink } from './one-time-link.js';

/** Opens the playground's address by a link that works once, so that no process has the token. */
export async function openInBrowser(url: string): Promise<void> {
  const { default: open } = await import('open');
  await open(await oneTimeLink(url));
}
