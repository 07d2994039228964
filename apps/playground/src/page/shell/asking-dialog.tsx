import { X } from 'lucide-react';
import {
  type KeyboardEvent,
  type ReactNode,
  type RefObject,
  useEffect,
  useId,
  useLayoutEffect,
  useRef,
  useState,
} from 'react';
import { createPortal } from 'react-dom';
import { useLink } from '../link/hooks.js';
import { Button } from '../parts/button.js';

/** About the time that it takes to notice something new and hold back a click. */
const NOTICE_MS = 500;
const WITHDRAWN = 'The question has gone. Its call ended, or another page answered it.';

interface AskingDialogProps {
  title: string;
  /** How many more wait behind this one. */
  more: number;
  /** Whether the user has answered, as against the question being taken away. */
  isAnswered: RefObject<boolean>;
  onClose(): void;
  footer: ReactNode;
  children: ReactNode;
}

/**
 * A dialog that the user did not open. It is not modal and leaves the focus in a field, so typing goes
 * on where it was meant to, and it takes no input until it has been in sight for a moment.
 */
export function AskingDialog(props: AskingDialogProps) {
  const { title, more, isAnswered, onClose, footer, children } = props;
  const id = useId();
  const place = useTopPlace();
  const ref = useBorrowedFocus(isAnswered);
  const isNoticed = useNoticed();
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

/** Takes the focus on F2, or at once if no field has it, and gives it back afterwards. */
function useBorrowedFocus(isAnswered: RefObject<boolean>) {
  const link = useLink();
  const ref = useRef<HTMLDialogElement>(null);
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
      if (!dialog?.contains(document.activeElement)) return;
      const wasInUse = document.activeElement !== dialog;
      // Or the rest of an answer would be typed into the chat, and Enter would send it to the model.
      if (wasInUse && !isAnswered.current) link.toast(WITHDRAWN);
      else if (previous instanceof HTMLElement) previous.focus({ preventScroll: true });
    };
  }, [link, isAnswered]);
  return ref;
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
export function useNoticed(): boolean {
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
