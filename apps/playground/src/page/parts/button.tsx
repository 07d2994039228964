import { LoaderCircle, type LucideIcon } from 'lucide-react';
import type { ComponentProps, MouseEvent } from 'react';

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
  // A double click acts once. Its second click would run a quick tool again, or press the button
  // that has taken this one's place.
  const click = (event: MouseEvent<HTMLButtonElement>) =>
    busy || event.detail > 1 ? event.preventDefault() : onClick?.(event);
  return (
    <button
      type="button"
      className={`button ${tone ?? ''} ${children ? '' : 'icon-only'}`}
      aria-label={label}
      aria-disabled={busy}
      title={label}
      onClick={click}
      {...rest}
    >
      {Icon && <Icon size={15} className={busy ? 'spin' : undefined} aria-hidden />}
      {children}
    </button>
  );
}
