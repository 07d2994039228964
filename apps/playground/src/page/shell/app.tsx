import { X } from 'lucide-react';
import { Activity as KeepState, useEffect, useRef, useState } from 'react';
import type { Actor } from '../../server/actor.js';
import { useLink, useLive } from '../link/hooks.js';
import { Boundary } from '../parts/boundary.js';
import { Button } from '../parts/button.js';
import { Alert, fontOf, Loading } from '../parts/states.js';
import { ActingBar } from './acting-bar.js';
import { CallerDialog } from './caller-dialog.js';
import { confineGestures } from './gestures.js';
import { LoginOutcome } from './login-outcome.js';
import { Questions } from './questions.js';
import { ResumedRequests } from './resumed-requests.js';
import { useRoute } from './route.js';
import { Sidebar } from './sidebar.js';
import { VIEWS } from './views.js';

const STOPPED =
  'The playground server has stopped. Start it again, and open the address that it prints.';

interface AppProps {
  onActAs(actor: Actor | undefined): void;
  /** True after a change of caller, which has removed whatever had the focus. */
  hasSwitched: boolean;
}

export function App({ onActAs, hasSwitched }: AppProps) {
  const { actor } = useLink();
  const [isChoosing, setChoosing] = useState(false);
  const connection = useLive('connection');
  const main = useRef<HTMLElement>(null);
  const route = useRoute();
  const active = VIEWS.find(({ id }) => id === route.view) ?? VIEWS[0];
  // A view that was opened is kept, so that a chat or a running call survives a look elsewhere.
  const [opened, setOpened] = useState<string[]>([]);
  if (!opened.includes(active.id)) setOpened([...opened, active.id]);

  useEffect(() => {
    document.title = `${active.title}${actor ? ` as ${actor.id}` : ''} · Toolyard playground`;
  }, [active, actor]);
  useEffect(() => {
    if (hasSwitched) main.current?.focus();
  }, [hasSwitched]);
  useEffect(() => {
    const mounted = new AbortController();
    addEventListener('keydown', jumpToSearch, { signal: mounted.signal });
    confineGestures(mounted.signal);
    return () => mounted.abort();
  }, []);

  return (
    <div className="app">
      <button type="button" className="button skip" onClick={() => main.current?.focus()}>
        Skip to the view
      </button>
      <Sidebar active={active.id} onChooseCaller={() => setChoosing(true)} />
      <div className="workspace">
        {actor && (
          <ActingBar
            actor={actor}
            onChange={() => setChoosing(true)}
            onLeave={() => onActAs(undefined)}
          />
        )}
        <main ref={main} tabIndex={-1}>
          {connection === 'closed' && <Alert failure={{ message: STOPPED }} />}
          {connection !== 'connecting' && <ResumedRequests />}
          {connection !== 'connecting' && <LoginOutcome />}
          {connection === 'connecting' ? (
            <Loading />
          ) : (
            VIEWS.filter(({ id }) => opened.includes(id)).map(({ id, Body }) => (
              <KeepState key={id} mode={id === active.id ? 'visible' : 'hidden'}>
                <Boundary advice="This view could not be shown. Reload the page.">
                  <Body />
                </Boundary>
              </KeepState>
            ))
          )}
        </main>
      </div>
      {isChoosing && <CallerDialog {...{ actor, onActAs }} onClose={() => setChoosing(false)} />}
      <Questions />
      <Toasts />
    </div>
  );
}

function Toasts() {
  const link = useLink();
  return (
    <div className="toasts" aria-live="polite">
      {useLive('toasts').map(({ id, text, tone }) => (
        <div key={id} className={`toast ${tone}`}>
          <p className={fontOf(text)}>{text}</p>
          <Button icon={X} tone="quiet" label="Dismiss" onClick={() => link.dismiss(id)} />
        </div>
      ))}
    </div>
  );
}

function jumpToSearch(event: KeyboardEvent): void {
  const isTyping = document.activeElement?.closest('input, textarea, [contenteditable], dialog');
  if (event.key !== '/' || isTyping) return;
  const boxes = [...document.querySelectorAll<HTMLElement>('.search-box :is(input, textarea)')];
  boxes.find((box) => box.offsetParent !== null)?.focus();
  event.preventDefault();
}
