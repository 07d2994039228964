import { type FocusEvent, useLayoutEffect, useRef, useState } from 'react';

/** What Tab stops at: boxes, menus of values, and the buttons that add to a collection. */
const INPUT = 'textarea, input, .form-field > select, .members > .row > button';
const OWN_ADD_BUTTON = ':scope > .members > .row > button';

export function focusFirstInput(within: Element | null | undefined): void {
  within?.querySelector<HTMLElement>(INPUT)?.focus();
}

/**
 * Follows whether the focus is in a field, and keeps it there when the button that had it goes
 * away, as Remove and Fill in do. `props` are for the field's element.
 */
export function useFocusWithin() {
  const ref = useRef<HTMLDivElement>(null);
  const focused = useRef<Element>(null);
  const [hasFocus, setHasFocus] = useState(false);
  useLayoutEffect(() => {
    if (!hasFocus || focused.current?.isConnected || document.activeElement !== document.body)
      return;
    const add = ref.current?.querySelector<HTMLElement>(OWN_ADD_BUTTON);
    if (add) add.focus({ preventScroll: true });
    else focusFirstInput(ref.current);
  });
  const onFocus = ({ target }: FocusEvent) => {
    focused.current = target;
    setHasFocus(true);
  };
  const onBlur = ({ currentTarget, relatedTarget }: FocusEvent) =>
    setHasFocus(currentTarget.contains(relatedTarget));
  return { hasFocus, props: { ref, onFocus, onBlur } };
}
