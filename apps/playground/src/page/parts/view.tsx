import type { ReactNode } from 'react';

interface ViewProps {
  title: string;
  lead: ReactNode;
  actions?: ReactNode;
  /** Takes the window's height and scrolls inside, in place of growing. */
  fill?: boolean;
  children: ReactNode;
}

/** The frame of one view. */
export function View({ title, lead, actions, fill, children }: ViewProps) {
  return (
    <div className={`view ${fill ? 'fill' : ''}`}>
      <header className="view-head">
        <div>
          <h1>{title}</h1>
          <p className="muted">{lead}</p>
        </div>
        {actions && <div className="row">{actions}</div>}
      </header>
      {children}
    </div>
  );
}
