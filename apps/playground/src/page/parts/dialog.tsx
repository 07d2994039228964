import { X } from 'lucide-react';
import { type ReactNode, useId, useLayoutEffect, useRef } from 'react';
import { Button } from './button.js';

interface DialogProps {
  title: string;
  wide?: boolean;
  onClose(): void;
  footer: ReactNode;
  children: ReactNode;
}

/** A modal dialog. It keeps the focus inside, closes on Escape, and gives the focus back. */
export function Dialog({ title, wide, onClose, footer, children }: DialogProps) {
  const ref = useRef<HTMLDialogElement>(null);
  const id = useId();
  useLayoutEffect(() => {
    const dialog = ref.current;
    dialog?.showModal();
    dialog
      ?.querySelector<HTMLElement>('.dialog-body :is(input, textarea):not([readonly])')
      ?.focus();
    return () => dialog?.close();
  }, []);
  return (
    <dialog ref={ref} className={wide ? 'wide' : undefined} aria-labelledby={id} onCancel={onClose}>
      <header>
        <h2 id={id}>{title}</h2>
        <Button icon={X} tone="quiet" label="Close" onClick={onClose} />
      </header>
      <div className="dialog-body stack">{children}</div>
      <footer>{footer}</footer>
    </dialog>
  );
}
