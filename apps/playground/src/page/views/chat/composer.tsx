import { ArrowUp, Square } from 'lucide-react';
import type { KeyboardEvent, MouseEvent, RefObject } from 'react';
import type { Failure } from '../../../server/protocol.js';
import { useLink } from '../../link/hooks.js';
import { useKeptText } from '../../link/kept-text.js';
import { Button } from '../../parts/button.js';

interface ComposerProps {
  box: RefObject<HTMLTextAreaElement | null>;
  busy: boolean;
  disabled: boolean;
  /** Makes the click handler of a button that goes away when it is pressed. */
  press(action: () => unknown): (event: MouseEvent) => void;
  onSend(): void;
}

/** Where the user writes. What has not been sent outlasts a reload, and comes back if it is refused. */
export function Composer({ box, busy, disabled, press, onSend }: ComposerProps) {
  const link = useLink();
  const [text, setText] = useKeptText('toolyard-chat-draft-1');

  function send(): void {
    if (busy || !text.trim() || link.state.connection !== 'open') return;
    setText('');
    onSend();
    const place = link.state.conversation.steps.length;
    link.request('chat', { text }).catch(({ message }: Failure) => {
      const { connection, conversation } = link.state;
      const isOnScreen = connection === 'closed' && conversation.steps.length > place;
      if (isOnScreen) return;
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
        ref={box}
        aria-label="Message"
        placeholder="Message the model"
        rows={1}
        disabled={disabled}
        value={text}
        onChange={(event) => setText(event.target.value)}
        onKeyDown={sendOnEnter}
      />
      {busy ? (
        <Button
          key="stop"
          icon={Square}
          label="Stop"
          onClick={press(() => link.act('stopChat', {}))}
        />
      ) : (
        <Button
          key="send"
          icon={ArrowUp}
          tone="primary"
          label="Send"
          disabled={!text.trim()}
          onClick={press(send)}
        />
      )}
    </div>
  );
}
