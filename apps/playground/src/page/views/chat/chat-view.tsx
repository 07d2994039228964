import { Eraser, MessageSquare, RotateCcw, Settings2 } from 'lucide-react';
import { type MouseEvent, useEffect, useRef, useState } from 'react';
import { useLink, useLive } from '../../link/hooks.js';
import { Button } from '../../parts/button.js';
import { Empty, Loading } from '../../parts/states.js';
import { View } from '../../parts/view.js';
import { Composer } from './composer.js';
import { EndpointDialog } from './endpoint-dialog.js';
import { StepView } from './transcript.js';

/** How many of a conversation's latest apps start by themselves. */
const APPS_OPENED = 3;

export function ChatView() {
  const link = useLink();
  const endpoint = useLive('chat');
  const [dialog, setDialog] = useState<'open' | 'hidden'>();
  const { steps, busy, usesCode } = useLive('conversation');
  const withApps = steps.flatMap((step, place) => (step.type === 'call' && step.app ? place : []));
  const firstRecent = withApps.at(-APPS_OPENED) ?? 0;
  const offer = usesCode
    ? 'The model searches for tools, and calls them from scripts that it writes.'
    : 'The model can call every tool on the list. With more than 128, it searches for them.';
  const box = useRef<HTMLTextAreaElement>(null);
  const transcript = useRef<HTMLDivElement>(null);
  // The button that opened the dialog may have gone with the empty view.
  useEffect(() => {
    if (!dialog && document.activeElement === document.body) box.current?.focus();
  }, [dialog]);

  /** These buttons go away when pressed, and another may come under the second half of a double click. */
  const press = (action: () => unknown) => (event: MouseEvent) => {
    box.current?.focus();
    if (event.detail < 2) action();
  };

  return (
    <View
      fill
      title="Chat"
      lead={
        endpoint
          ? `${endpoint.model} at ${endpoint.baseUrl}`
          : 'Give the tools to a model, and watch each call.'
      }
      actions={
        <>
          <Button
            role="switch"
            aria-checked={usesCode}
            disabled={busy}
            onClick={() => link.act('setCodeMode', { on: !usesCode })}
          >
            Code mode
          </Button>
          <Button
            icon={Eraser}
            disabled={busy || steps.length === 0}
            onClick={press(() => link.act('clearChat', {}))}
          >
            Clear
          </Button>
          <Button icon={Settings2} onClick={() => setDialog('open')}>
            Endpoint
          </Button>
        </>
      }
    >
      <div className="card chat">
        {steps.length === 0 ? (
          <Empty icon={MessageSquare} title={endpoint ? 'Ask for something' : 'No model yet'}>
            <p>
              {endpoint ? offer : 'Name any OpenAI-compatible endpoint, on this machine or hosted.'}
            </p>
            {!endpoint && (
              <Button tone="primary" onClick={() => setDialog('open')}>
                Choose a model
              </Button>
            )}
          </Empty>
        ) : (
          <div ref={transcript} className="transcript">
            <div className="stack" role="log" aria-label="Conversation">
              {steps.map((step, place) => (
                <StepView key={place} step={step} isRecent={place >= firstRecent} />
              ))}
              {busy && (
                <Loading
                  text={steps.at(-1)?.type === 'call' ? 'Calling tools…' : 'Waiting for the model…'}
                />
              )}
              {!busy && steps.at(-1)?.type === 'failure' && (
                <div className="row">
                  <Button icon={RotateCcw} onClick={press(() => link.act('retryChat', {}))}>
                    Retry
                  </Button>
                  <small>The model goes on from here, with the results that it already has.</small>
                </div>
              )}
            </div>
          </div>
        )}
        <Composer
          box={box}
          busy={busy}
          disabled={!endpoint}
          press={press}
          onSend={() => transcript.current?.scrollTo({ top: transcript.current.scrollHeight })}
        />
      </div>
      {dialog && (
        <EndpointDialog
          hidden={dialog === 'hidden'}
          onHide={() => setDialog('hidden')}
          onClose={() => setDialog(undefined)}
        />
      )}
    </View>
  );
}
