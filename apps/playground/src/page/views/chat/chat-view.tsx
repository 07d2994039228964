import { Eraser, MessageSquare, RotateCcw, Settings2 } from 'lucide-react';
import { useState } from 'react';
import { useLink, useLive } from '../../link/hooks.js';
import { Button } from '../../parts/button.js';
import { Empty, Loading } from '../../parts/states.js';
import { View } from '../../parts/view.js';
import { Composer } from './composer.js';
import { EndpointDialog } from './endpoint-dialog.js';
import { StepView } from './transcript.js';

export function ChatView() {
  const link = useLink();
  const endpoint = useLive('chat');
  const [dialog, setDialog] = useState<'open' | 'hidden'>();
  const { steps, busy } = useLive('conversation');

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
            icon={Eraser}
            disabled={busy || steps.length === 0}
            onClick={() => link.act('clearChat', {})}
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
              {endpoint
                ? 'The model can call every tool on the list. With more than 128, it searches for them.'
                : 'Name any OpenAI-compatible endpoint, on this machine or hosted.'}
            </p>
            {!endpoint && (
              <Button tone="primary" onClick={() => setDialog('open')}>
                Choose a model
              </Button>
            )}
          </Empty>
        ) : (
          <div className="transcript">
            <div className="stack" role="log" aria-label="Conversation">
              {steps.map((step, place) => (
                <StepView key={place} step={step} />
              ))}
              {busy && <Loading />}
              {!busy && steps.at(-1)?.type === 'failure' && (
                <div className="row">
                  <Button
                    icon={RotateCcw}
                    onClick={({ detail }) => detail < 2 && link.act('retryChat', {})}
                  >
                    Retry
                  </Button>
                  <small>The model goes on from here, with the results that it already has.</small>
                </div>
              )}
            </div>
          </div>
        )}
        <Composer busy={busy} disabled={!endpoint} />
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
