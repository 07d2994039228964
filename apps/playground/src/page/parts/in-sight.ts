import { useLayoutEffect, useRef } from 'react';

/**
 * Gives a ref for the place of an outcome, and scrolls to it when work starts and when it ends.
 * Someone who has scrolled away in between is left where they are.
 */
export function useInSight<Place extends HTMLElement>(busy: boolean, outcome: unknown) {
  const ref = useRef<Place>(null);
  const last = useRef({ busy, outcome });
  useLayoutEffect(() => {
    const before = last.current;
    last.current = { busy, outcome };
    const place = ref.current;
    if (!place || (before.busy === busy && before.outcome === outcome)) return;
    const hasLeft = before.busy && place.getBoundingClientRect().top > innerHeight;
    if (!hasLeft) place.scrollIntoView({ block: 'nearest' });
  }, [busy, outcome]);
  return ref;
}
