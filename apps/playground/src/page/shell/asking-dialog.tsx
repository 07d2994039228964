import { X } from 'lucide-react';
import {
  type KeyboardEvent,
  type ReactNode,
  useEffect,
  useId,
  useLayoutEffect,
  useRef,
  useState,
} from 'react';
import { createPortal } from 'react-dom';
import { Button } from '../parts/button.js';

/** About the time that it takes to notice something new and hold back a click. */
const NOTICE_MS = 500;

interface AskingDialogProps {
  title: string;
  /** How many more wait behind this one. */
  more: number;
  onClose(): void;
  footer: ReactNode;
  children: ReactNode;
}

/**
 * A dialog that the user did not open. It is not modal and leaves the focus in a field, so typing goes
 * on where it was meant to, and it takes no input until it has been in sight for a moment.
 */
export function AskingDialog({ title, more, onClose, footer, children }: AskingDialogProps) {
  const id = useId();
  const ref = useRef<HTMLDialogElement>(null);
  const place = useTopPlace();
  const isNoticed = useNoticed();
  useLayoutEffect(() => {
    const dialog = ref.current;
    let previous: Element | null = null;
    const enter = () => {
      if (!dialog?.contains(document.activeElement)) previous = document.activeElement;
      dialog?.focus();
    };
    const enterOnF2 = ({ key }: { key: string }) => key === 'F2' && enter();
    if (document.activeElement?.matches('body, main .button:not(dialog *)')) enter();
    addEventListener('keydown', enterOnF2);
    return () => {
      removeEventListener('keydown', enterOnF2);
      const hasFocus = dialog?.contains(document.activeElement);
      if (hasFocus && previous instanceof HTMLElement) previous.focus({ preventScroll: true });
    };
  }, []);
  function closeOnEscape(event: KeyboardEvent): void {
    if (event.key !== 'Escape' || event.nativeEvent.isComposing) return;
    // Or a modal dialog around it would close too.
    event.preventDefault();
    if (isNoticed) onClose();
  }
  return createPortal(
    <dialog
      open
      ref={ref}
      className="asking"
      tabIndex={-1}
      aria-labelledby={id}
      onKeyDown={closeOnEscape}
    >
      <header>
        <h2 id={id} aria-live="assertive">
          {title}
        </h2>
        <Button icon={X} tone="quiet" label="Close" disabled={!isNoticed} onClick={onClose} />
      </header>
      <div className="dialog-body">
        <fieldset className="stack" disabled={!isNoticed}>
          {children}
        </fieldset>
      </div>
      <footer>
        <small>
          {more > 0 && `${more} more waiting. `}
          <kbd>F2</kbd> moves here
        </small>
        <fieldset className="row" disabled={!isNoticed}>
          {footer}
        </fieldset>
      </footer>
    </dialog>,
    place,
  );
}

/** An element that stays inside the modal dialog if one is open, since all else is inert then. */
function useTopPlace(): HTMLElement {
  const [place] = useState(() => document.createElement('div'));
  useLayoutEffect(() => {
    const move = () => {
      const host = [...document.querySelectorAll('dialog:modal')].at(-1) ?? document.body;
      if (place.parentNode !== host) host.append(place);
    };
    const observer = new MutationObserver(move);
    observer.observe(document.body, { subtree: true, attributeFilter: ['open'] });
    move();
    return () => {
      observer.disconnect();
      // The dialog gives the focus back first.
      queueMicrotask(() => place.remove());
    };
  }, [place]);
  return place;
}

/** The time counts from the first frame, which a tab in the background does not draw. */
function useNoticed(): boolean {
  const [isNoticed, setNoticed] = useState(false);
  useEffect(() => {
    let timer: ReturnType<typeof setTimeout> | undefined;
    const frame = requestAnimationFrame(() => {
      timer = setTimeout(() => setNoticed(true), NOTICE_MS);
    });
    return () => {
      cancelAnimationFrame(frame);
      clearTimeout(timer);
    };
  }, []);
  return isNoticed;
}
