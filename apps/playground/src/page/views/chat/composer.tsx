import { ArrowUp, Square } from 'lucide-react';
import { type KeyboardEvent, useEffect, useState } from 'react';
import type { Failure } from '../../../server/protocol.js';
import { useLink } from '../../link/hooks.js';
import { Button } from '../../parts/button.js';

const DRAFT = 'toolyard-chat-draft-1';
/** The browser's storage takes about five million characters. */
const LONGEST_KEPT_DRAFT = 1_000_000;

/** Where the user writes. What has not been sent outlasts a reload, and comes back if it is refused. */
export function Composer({ busy, disabled }: { busy: boolean; disabled: boolean }) {
  const link = useLink();
  const [text, setText] = useState(() => sessionStorage.getItem(DRAFT) ?? '');
  useEffect(() => sessionStorage.setItem(DRAFT, text.slice(0, LONGEST_KEPT_DRAFT)), [text]);

  function send(): void {
    if (busy || !text.trim() || link.state.connection !== 'open') return;
    setText('');
    link.request('chat', { text }).catch(({ message }: Failure) => {
      // It had been sent, and the conversation has it.
      if (link.state.connection === 'closed') return;
      setText((typed) => [text, typed].filter(Boolean).join('\n'));
      link.toast(message, 'bad');
    });
  }
  function sendOnEnter(event: KeyboardEvent): void {
    if (event.key !== 'Enter' || event.shiftKey || event.nativeEvent.isComposing) return;
    event.preventDefault();
    send();
  }
  return (
    <div className="composer">
      <textarea
        aria-label="Message"
        placeholder="Message the model"
        rows={1}
        disabled={disabled}
        value={text}
        onChange={(event) => setText(event.target.value)}
        onKeyDown={sendOnEnter}
      />
      {/* Each takes the other's place, so neither takes the second half of a double click. */}
      {busy ? (
        <Button
          key="stop"
          icon={Square}
          label="Stop"
          onClick={({ detail }) => detail < 2 && link.act('stopChat', {})}
        />
      ) : (
        <Button
          key="send"
          icon={ArrowUp}
          tone="primary"
          label="Send"
          disabled={!text.trim()}
          onClick={({ detail }) => detail < 2 && send()}
        />
      )}
    </div>
  );
}
