import { AppWindow } from 'lucide-react';
import { lazy, useEffect, useRef, useState } from 'react';
import type { AppCall } from '../../../server/chat/steps.js';
import { useLink, useTask } from '../../link/hooks.js';
import type { ResultOf } from '../../link/link.js';
import { Boundary } from '../boundary.js';
import { Button } from '../button.js';
import { Alert, Loading } from '../states.js';

const AppFrame = lazy(() => import('./app-frame.js'));

/** The app of a call that has its result. The bridge is loaded when the first app is shown. */
export function ToolApp({ call, startsOpen = true }: { call: AppCall; startsOpen?: boolean }) {
  const link = useLink();
  const opening = useTask<ResultOf<'openApp'>>();
  /** Why it is closed, which is empty if the user knows. */
  const [closed, setClosed] = useState<string>();
  const isDue = useRef(true);
  function show(): void {
    isDue.current = false;
    setClosed(undefined);
    void opening.run((signal) => link.request('openApp', { tool: call.tool }, { signal }));
  }
  useEffect(() => {
    if (isDue.current && startsOpen) show();
  });

  const app = closed === undefined ? opening.value : undefined;
  return (
    <section className="tool-app stack" aria-label="App" aria-live="off">
      <div className="row">
        <AppWindow size={14} aria-hidden />
        <small className="clip">{closed || opening.value?.uri || 'This tool has an app.'}</small>
        <Button tone="quiet" busy={opening.busy} onClick={app ? () => setClosed('') : show}>
          {app ? 'Close the app' : 'Show the app'}
        </Button>
      </div>
      {opening.busy && <Loading text="Reading the app…" />}
      <Alert failure={opening.failure} />
      {app && (
        <Boundary key={app.id} advice="The app could not be shown.">
          <AppFrame {...{ app, call }} onEnd={setClosed} />
        </Boundary>
      )}
    </section>
  );
}
