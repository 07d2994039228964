import type { ToolResult } from '@toolyard/core';
import { Play } from 'lucide-react';
import { useLink, useLive, useTask } from '../link/hooks.js';
import { ToolApp } from '../parts/app/tool-app.js';
import { Button } from '../parts/button.js';
import { Alert } from '../parts/states.js';

const TITLE = 'A tool shows an app';
const TOOL = 'shop__show_board';

/** Calls the sample shop's tool that has an app, and leaves the app for the user to try. */
export function AppDemo() {
  const link = useLink();
  const hasSamples = useLive('setup').file === undefined;
  const { value: result, failure, busy, run } = useTask<ToolResult>();
  const call = () => run(() => link.request('callTool', { name: TOOL, args: {} }));
  return (
    <section className="card" aria-label={TITLE}>
      <header className="card-head">
        <div>
          <h2>{TITLE}</h2>
          <p className="muted">
            The sample shop's board runs in a sandboxed frame. Its buttons call the shop's tools
            through the guards, so a refund waits for your approval.
            {!hasSamples && ' To try it, start the playground with the samples.'}
          </p>
        </div>
        <Button icon={Play} busy={busy} disabled={!hasSamples} onClick={call}>
          Run
        </Button>
      </header>
      {result && <ToolApp call={{ tool: TOOL, args: {}, result }} />}
      <Alert failure={failure} />
    </section>
  );
}
