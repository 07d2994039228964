import {
  CircleAlert,
  CircleSlash,
  LoaderCircle,
  type LucideIcon,
  TriangleAlert,
} from 'lucide-react';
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

/** The class of an error's text. One of several lines may be a traceback, whose columns must align. */
export function fontOf(message: string): string | undefined {
  return message.trim().includes('\n') ? 'trace' : undefined;
}

/** A failure, a warning or a cancellation, with its line breaks. Nothing is shown without one. */
export function Alert({ failure, mild }: { failure: Failure | undefined; mild?: boolean }) {
  if (!failure) return null;
  const tone = failure.code === 'CANCELLED' ? 'plain' : mild ? 'mild' : 'bad';
  const Icon = { plain: CircleSlash, mild: TriangleAlert, bad: CircleAlert }[tone];
  return (
    <div className={`alert ${tone}`} role="alert">
      <Icon size={15} aria-hidden />
      <div className={fontOf(failure.message)}>
        {failure.code && <strong>{failure.code} </strong>}
        {failure.message}
      </div>
    </div>
  );
}
