const ACTING_KEYS = ['Enter', ' ', 'Escape'];

/**
 * Keeps a gesture to where it began. When its first click or key press opens or closes a dialog, the
 * rest of a double click or of a held key would otherwise act on whatever has come up instead.
 */
export function confineGestures(signal: AbortSignal): void {
  const options = { capture: true, signal };
  let clickedIn: Element | null = null;
  let pressedOn: EventTarget | null = null;
  const dialogOf = ({ target }: Event) =>
    target instanceof Element ? target.closest('dialog') : null;

  function onMouse(event: MouseEvent): void {
    if (event.detail > 1 && dialogOf(event) !== clickedIn) drop(event);
    else if (event.type === 'mousedown') clickedIn = dialogOf(event);
  }
  function onKey(event: KeyboardEvent): void {
    if (!ACTING_KEYS.includes(event.key)) return;
    if (!event.repeat) pressedOn = event.target;
    else if (event.target !== pressedOn) drop(event);
  }
  addEventListener('mousedown', onMouse, options);
  addEventListener('click', onMouse, options);
  addEventListener('keydown', onKey, options);
}

function drop(event: Event): void {
  event.preventDefault();
  event.stopPropagation();
}
