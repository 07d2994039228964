import { Activity as KeepState, type ReactNode, useState } from 'react';

const MOST_USED = 50;

interface KeptPanelsProps {
  /** The key of the panel that is shown. */
  selected: string;
  /** The keys of the panels whose work is running. They are always kept. */
  running: readonly string[];
  children(key: string): ReactNode;
}

/** Shows one panel, and keeps those that were used as they are, with what was typed in them. */
export function KeptPanels({ selected, running, children }: KeptPanelsProps) {
  const [used, setUsed] = useState<string[]>([]);
  const keep = () => {
    if (used.at(-1) === selected) return;
    setUsed([...used.filter((key) => key !== selected), selected].slice(-MOST_USED));
  };
  // In a fixed order, since a panel that is moved loses the focus.
  return [...new Set([...used, ...running, selected])].sort().map((key) => (
    <KeepState key={key} mode={key === selected ? 'visible' : 'hidden'}>
      {/* biome-ignore lint/a11y/noStaticElementInteractions: it only notes that its panel is used */}
      <div className="kept" onKeyDown={keep} onClick={keep} onChange={keep}>
        {children(key)}
      </div>
    </KeepState>
  ));
}
