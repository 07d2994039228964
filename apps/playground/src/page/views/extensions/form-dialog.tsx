import { type ReactNode, useEffect, useEffectEvent } from 'react';
import type { Failure } from '../../../server/protocol.js';
import { Button } from '../../parts/button.js';
import { Dialog } from '../../parts/dialog.js';
import { Alert, Loading } from '../../parts/states.js';
import type { Slot } from './dialog-slots.js';

interface FormDialogProps {
  title: string;
  slot: Slot;
  /** Whether it holds something that the user typed and that is not saved. */
  isFilled: boolean;
  busy: boolean;
  failure: Failure | undefined;
  /** The label of the button that ends it. Default: Cancel. */
  endLabel?: string;
  /** What stands in the footer before that button. */
  note?: ReactNode;
  actions: ReactNode;
  children: ReactNode;
}

/**
 * A dialog whose input and outcome are not lost when it is closed. It then stands as a line in the
 * view, from which it can be opened again. Only its Cancel and Discard buttons drop what was typed.
 */
export function FormDialog(props: FormDialogProps) {
  const { title, slot, isFilled, busy, failure, endLabel = 'Cancel' } = props;
  const isSpent = !slot.isOpen && !isFilled && !busy && !failure;
  const end = useEffectEvent(slot.end);
  useEffect(() => {
    if (isSpent) end();
  }, [isSpent]);

  if (!slot.isOpen) {
    return (
      <section className="card padded stack put-aside" aria-label={title}>
        <div className="row">
          <h3>{title}</h3>
          {busy ? <Loading text="Starting…" /> : <span className="muted">Not finished</span>}
          <div className="row buttons">
            <Button onClick={slot.open}>Open</Button>
            {!busy && <Button onClick={slot.end}>Discard</Button>}
          </div>
        </div>
        <Alert failure={failure} />
      </section>
    );
  }
  const hide = () => slot.hide(busy);
  return (
    <Dialog
      title={title}
      wide
      onClose={hide}
      footer={
        <>
          <Alert failure={failure} />
          {props.note}
          <Button onClick={busy ? hide : slot.end}>{busy ? 'Hide' : endLabel}</Button>
          {props.actions}
        </>
      }
    >
      {props.children}
    </Dialog>
  );
}
