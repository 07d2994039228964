import { LoaderCircle, type LucideIcon } from 'lucide-react';
import type { ComponentProps } from 'react';

interface ButtonProps extends ComponentProps<'button'> {
  icon?: LucideIcon;
  tone?: 'primary' | 'danger' | 'quiet';
  /** Shows a spinner and ignores clicks. Unlike `disabled`, it keeps the keyboard's focus. */
  busy?: boolean;
  /** The name of a button that has only an icon. */
  label?: string;
}

export function Button({ icon, tone, busy, label, children, onClick, ...rest }: ButtonProps) {
  const Icon = busy ? LoaderCircle : icon;
  return (
    <button
      type="button"
      className={`button ${tone ?? ''} ${children ? '' : 'icon-only'}`}
      aria-label={label}
      aria-disabled={busy}
      title={label}
      onClick={busy ? (event) => event.preventDefault() : onClick}
      {...rest}
    >
      {Icon && <Icon size={15} className={busy ? 'spin' : undefined} aria-hidden />}
      {children}
    </button>
  );
}
