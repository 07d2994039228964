import { useRef, useState } from 'react';

/** Which dialog of the extensions view, and for which extension. */
export type Purpose =
  | { kind: 'add' | 'paste' | 'export'; name?: undefined }
  | { kind: 'edit' | 'mend' | 'remove'; name: string };

/** One dialog. It keeps its state while it is hidden, and can end only itself. */
export interface Slot {
  isOpen: boolean;
  open(): void;
  /** With `isBusy`, its button makes a new dialog from now on, and does not bring this one back. */
  hide(isBusy: boolean): void;
  end(): void;
}

type Kept = Purpose & { id: number; isBusy?: boolean };

/** The dialogs that are open or put aside, and the way to open one. */
export function useDialogSlots() {
  const [kept, setKept] = useState<Kept[]>([]);
  const [openId, setOpenId] = useState<number>();
  const lastId = useRef(0);

  function show(purpose: Purpose): void {
    const known = kept.find(
      ({ kind, name, isBusy }) =>
        kind === purpose.kind && name === purpose.name && (name || !isBusy),
    );
    const id = known?.id ?? ++lastId.current;
    if (!known) setKept((all) => [...all, { ...purpose, id }]);
    setOpenId(id);
  }

  const slots = kept.map((one): Kept & { slot: Slot } => ({
    ...one,
    slot: {
      isOpen: one.id === openId,
      open: () => setOpenId(one.id),
      hide(isBusy) {
        setKept((all) => all.map((it) => (it.id === one.id ? { ...it, isBusy } : it)));
        setOpenId(undefined);
      },
      end: () => setKept((all) => all.filter(({ id }) => id !== one.id)),
    },
  }));
  return { slots, show };
}
