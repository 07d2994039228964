import type { ComponentProps } from 'react';

const MOST_LINES = 10;

interface TextBoxProps extends Omit<ComponentProps<'textarea'>, 'onChange'> {
  value: string;
  /** Makes Enter type a line break. Without it Shift-Enter does, and Enter submits the form. */
  isCode?: boolean;
  onChange(text: string): void;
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
