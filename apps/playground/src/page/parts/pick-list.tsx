import { useVirtualizer } from '@tanstack/react-virtual';
import { type KeyboardEvent, type ReactNode, useEffect, useId, useRef } from 'react';

interface PickListProps<Item> {
  label: string;
  items: readonly Item[];
  rowHeight: number;
  keyOf(item: Item): string;
  selected: string | undefined;
  onSelect(item: NoInfer<Item>): void;
  children(item: Item): ReactNode;
}

/** A list of any length that draws only the rows in sight. The arrow keys move the choice. */
export function PickList<Item>(props: PickListProps<Item>) {
  const { label, items, rowHeight, keyOf, selected, onSelect, children } = props;
  const scroller = useRef<HTMLDivElement>(null);
  const id = useId();
  const rows = useVirtualizer({
    count: items.length,
    getScrollElement: () => scroller.current,
    estimateSize: () => rowHeight,
    overscan: 8,
  });
  const current = selected === undefined ? -1 : items.findIndex((it) => keyOf(it) === selected);
  // Only a new choice scrolls the list: rows that arrive do not.
  useEffect(() => {
    if (current >= 0) rows.scrollToIndex(current);
  }, [selected, current >= 0]);

  function move(event: KeyboardEvent): void {
    const steps: Record<string, number> = {
      ArrowDown: 1,
      ArrowUp: -1,
      PageDown: 10,
      PageUp: -10,
      End: Infinity,
      Home: -Infinity,
    };
    const step = steps[event.key];
    const item = step && items[Math.max(0, Math.min(items.length - 1, current + step))];
    if (!item) return;
    event.preventDefault();
    onSelect(item);
  }

  return (
    <div
      ref={scroller}
      className="pick-list"
      role="listbox"
      tabIndex={0}
      aria-label={label}
      aria-activedescendant={current < 0 ? undefined : `${id}-${current}`}
      onKeyDown={move}
    >
      <div style={{ height: rows.getTotalSize() }}>
        {rows.getVirtualItems().map(({ index, start }) => {
          const item = items[index];
          if (!item) return null;
          return (
            // biome-ignore lint/a11y/useKeyWithClickEvents lint/a11y/useFocusableInteractive: the list has the focus and the keys
            <div
              key={keyOf(item)}
              id={`${id}-${index}`}
              role="option"
              aria-selected={index === current}
              aria-posinset={index + 1}
              aria-setsize={items.length}
              style={{ height: rowHeight, transform: `translateY(${start}px)` }}
              onClick={() => onSelect(item)}
            >
              {children(item)}
            </div>
          );
        })}
      </div>
    </div>
  );
}
