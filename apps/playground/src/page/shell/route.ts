import { useSyncExternalStore } from 'react';

/** The address of a view, or of one thing in it. */
export function hrefOf(view: string, item?: string): string {
  return `#${view}${item ? `?${new URLSearchParams({ item })}` : ''}`;
}

/** The view and the thing in it that the address names. */
export function useRoute(): { view: string; item: string | undefined } {
  const [view = '', query] = useSyncExternalStore(subscribe, () => location.hash)
    .slice(1)
    .split('?');
  return { view, item: new URLSearchParams(query).get('item') ?? undefined };
}

function subscribe(listener: () => void): () => void {
  addEventListener('hashchange', listener);
  return () => removeEventListener('hashchange', listener);
}
