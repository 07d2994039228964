import { CircleAlert, LoaderCircle, type LucideIcon, TriangleAlert } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Failure } from '../../server/protocol.js';

/** Says why there is nothing to show, and what to do. */
export function Empty(props: { icon: LucideIcon; title: string; children?: ReactNode }) {
  return (
    <div className="empty">
      <span className="empty-icon">
        <props.icon size={20} aria-hidden />
      </span>
      <h2>{props.title}</h2>
      {props.children}
    </div>
  );
}

export function Loading({ text = 'Loading…' }: { text?: string }) {
  return (
    <p className="loading" role="status">
      <LoaderCircle size={15} className="spin" aria-hidden /> {text}
    </p>
  );
}

/** A failure or a warning, with its line breaks. Nothing is shown without one. */
export function Alert({ failure, mild }: { failure: Failure | undefined; mild?: boolean }) {
  if (!failure) return null;
  const Icon = mild ? TriangleAlert : CircleAlert;
  return (
    <div className={`alert ${mild ? 'mild' : ''}`} role="alert">
      <Icon size={15} aria-hidden />
      <div>
        {failure.code && <strong>{failure.code} </strong>}
        {failure.message}
      </div>
    </div>
  );
}
