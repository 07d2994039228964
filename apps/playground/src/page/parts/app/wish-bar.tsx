import { useEffect, useRef } from 'react';
import { useLink, useLive } from '../../link/hooks.js';
import { useNoticed } from '../../shell/asking-dialog.js';
import { hrefOf } from '../../shell/route.js';
import { Button } from '../button.js';
import { Text } from '../content.js';
import type { Wish } from './app-requests.js';

/** Asks the user whether to open an app's link, or to send its message to the model. */
export function WishBar({ wish, onAnswer }: { wish: Wish; onAnswer(isDone: boolean): void }) {
  const link = useLink();
  const hasModel = useLive('chat') !== null;
  const { busy } = useLive('conversation');
  const isNoticed = useNoticed();
  const place = useRef<HTMLFieldSetElement>(null);
  useEffect(() => void place.current?.scrollIntoView({ block: 'nearest' }), []);

  const { kind, text } = wish;
  const title = `The app asks to ${kind === 'link' ? 'open a link' : 'send a message as you'}`;
  const cannotSend = hasModel ? busy && 'The model is still answering.' : 'Chat has no model yet.';
  const obstacle = kind === 'message' && cannotSend;
  function agree(): void {
    if (kind === 'link') open(text, '_blank', 'noopener,noreferrer');
    else {
      void link.act('chat', { text });
      location.assign(hrefOf('chat'));
    }
    onAnswer(true);
  }
  return (
    <fieldset ref={place} className="wish stack" aria-label={title} disabled={!isNoticed}>
      <strong>{title}</strong>
      <Text>{text}</Text>
      <div className="row">
        <Button tone="primary" disabled={!!obstacle} onClick={agree}>
          {kind === 'link' ? 'Open in a new tab' : 'Send to the chat'}
        </Button>
        <Button onClick={() => onAnswer(false)}>Decline</Button>
        <small>{obstacle}</small>
      </div>
    </fieldset>
  );
}
