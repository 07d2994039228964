import { useEffect, useInsertionEffect, useRef, useState } from 'react';
import type { AppCall } from '../../../server/chat/steps.js';
import { useLink } from '../../link/hooks.js';
import type { ResultOf } from '../../link/link.js';
import { Text } from '../content.js';
import { count } from '../format.js';
import { Alert } from '../states.js';
import type { Wish } from './app-requests.js';
import { runApp } from './run-app.js';
import { WishBar } from './wish-bar.js';

const MOST_LOGS = 100;
const LONGEST_LOG = 2000;

interface AppFrameProps {
  app: ResultOf<'openApp'>;
  call: AppCall;
  onEnd(reason: string): void;
}

/** A running app, with what it asks of the user above it, and what it may reach and has said below. */
export default function AppFrame({ app, call, onEnd }: AppFrameProps) {
  const link = useLink();
  const place = useRef<HTMLDivElement>(null);
  const stop = useRef<() => Promise<void>>(undefined);
  const [asked, setAsked] = useState<{ wish: Wish; onAnswer(isDone: boolean): void }>();
  const [logs, setLogs] = useState<string[]>([]);
  const [context, showContext] = useState('');
  const [delay, showDelay] = useState<string>();
  /** The first error before it has started, which is likely to be why it does not. */
  const [crash, setCrash] = useState<string>();

  useEffect(() => {
    if (stop.current || !place.current) return;
    let isAsking = false;
    let hasStarted = false;
    stop.current = runApp(link, app, call, {
      place: place.current,
      onEnd,
      showContext,
      showDelay(reason) {
        hasStarted = reason === undefined;
        if (hasStarted) setCrash(undefined);
        showDelay(reason);
      },
      log(level, text) {
        const line = text.slice(0, LONGEST_LOG);
        if (level === 'error' && !hasStarted) setCrash((first) => first ?? line);
        setLogs((old) => [...old, `${level}: ${line}`].slice(-MOST_LOGS));
      },
      async ask(wish) {
        // What the user is reading is never swapped for something else.
        if (isAsking) return false;
        isAsking = true;
        const isDone = await new Promise<boolean>((onAnswer) => setAsked({ wish, onAnswer }));
        setAsked(undefined);
        isAsking = false;
        return isDone;
      },
    });
  }, [link, app, call, onEnd]);
  // Other effects also end when their view goes out of sight, and the app is to run on then.
  useInsertionEffect(() => () => void stop.current?.(), []);

  const problem = crash ? `The app failed before it had started: ${crash}` : delay;
  const domains = Object.entries(app.domains).filter(([, list]) => list.length > 0);
  return (
    <>
      {app.refusals.length > 0 && (
        <Alert
          mild
          failure={{
            message: `The app runs without some of what it declares.\n${app.refusals.join('\n')}`,
          }}
        />
      )}
      <Alert mild={!crash} failure={problem ? { message: problem } : undefined} />
      {asked && <WishBar {...asked} />}
      <div ref={place} className={`app-place ${app.hasBorder ? 'card' : ''}`} />
      {domains.length > 0 && (
        <Note title="Addresses that it may use">
          {domains.map(([name, list]) => `${name}: ${list.join(' ')}`).join('\n')}
        </Note>
      )}
      {context && <Note title="What it tells the model with your next message">{context}</Note>}
      {logs.length > 0 && (
        <Note title={`Log, ${count(logs.length, 'line')}`}>{logs.join('\n')}</Note>
      )}
    </>
  );
}

function Note({ title, children }: { title: string; children: string }) {
  return (
    <details className="app-note">
      <summary>{title}</summary>
      <Text>{children}</Text>
    </details>
  );
}
