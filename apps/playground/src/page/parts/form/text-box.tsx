import type { ComponentProps, KeyboardEvent } from 'react';

const MOST_LINES = 10;

interface TextBoxProps extends Omit<ComponentProps<'textarea'>, 'onChange'> {
  value: string;
  /** Makes Enter type a line break. Without it Shift-Enter does, and Enter submits the form. */
  isCode?: boolean;
  onChange(text: string): void;
}

/** Whether this is a press of Ctrl-Enter, which runs a form from any of its inputs. */
export function isRunKey({ key, ctrlKey, metaKey, repeat }: KeyboardEvent): boolean {
  return key === 'Enter' && (ctrlKey || metaKey) && !repeat;
}

/** A box that grows with its text, and keeps line breaks. */
export function TextBox({ isCode, onChange, ...rest }: TextBoxProps) {
  return (
    <textarea
      className={isCode ? 'mono' : undefined}
      rows={rest.value.split('\n', MOST_LINES).length}
      spellCheck={false}
      autoCapitalize="off"
      onChange={({ target }) => onChange(target.value)}
      onKeyDown={(event) => {
        const { key, shiftKey, ctrlKey, metaKey, isComposing, repeat } = event.nativeEvent;
        if (isCode || key !== 'Enter' || shiftKey || ctrlKey || metaKey || isComposing) return;
        event.preventDefault();
        if (!repeat) event.currentTarget.form?.requestSubmit();
      }}
      {...rest}
    />
  );
}
