/** Whether credentials for one address may go to the other: its origin is the same, or the same with TLS. */
export function isSameServer(from: URL, to: URL): boolean {
  if (to.username || to.password) return false;
  const isUpgrade = to.protocol === 'https:' && to.host === from.host && to.port === '';
  return to.origin === from.origin || isUpgrade;
}
