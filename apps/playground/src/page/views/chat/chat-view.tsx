import { ArrowUp, Eraser, MessageSquare, Settings2, Square } from 'lucide-react';
import { type KeyboardEvent, useState } from 'react';
import type { ChatEvent } from '../../../server/api/chat-methods.js';
import { useLink, useLive, useTask } from '../../link/hooks.js';
import { Button } from '../../parts/button.js';
import { Alert, Empty, Loading } from '../../parts/states.js';
import { View } from '../../parts/view.js';
import { EndpointDialog } from './endpoint-dialog.js';
import { type Turn, TurnView } from './transcript.js';

export function ChatView() {
  const link = useLink();
  const endpoint = useLive('chat');
  const [isSetting, setSetting] = useState(false);
  const [text, setText] = useState('');
  const [turns, setTurns] = useState<Turn[]>([]);
  /** The conversation as the model gets it. A turn that failed is not part of it. */
  const [history, setHistory] = useState<object[]>([]);
  const task = useTask<void>();

  function send(): void {
    if (task.busy || !text.trim()) return;
    const id = crypto.randomUUID();
    setTurns([...turns, { id, text, events: [] }]);
    setText('');
    const onEvent = (event: ChatEvent) =>
      setTurns((all) =>
        all.map((it) => (it.id === id ? { ...it, events: [...it.events, event] } : it)),
      );
    const messages = [...history.map((it) => ({ ...it })), { role: 'user', content: text }];
    void task.run((signal) =>
      link.request('chat', { messages }, { signal, onEvent }).then(setHistory),
    );
  }
  function sendOnEnter(event: KeyboardEvent): void {
    if (event.key !== 'Enter' || event.shiftKey || event.nativeEvent.isComposing) return;
    event.preventDefault();
    send();
  }
  function clear(): void {
    setTurns([]);
    setHistory([]);
  }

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
          <Button icon={Eraser} disabled={task.busy || turns.length === 0} onClick={clear}>
            Clear
          </Button>
          <Button icon={Settings2} onClick={() => setSetting(true)}>
            Endpoint
          </Button>
        </>
      }
    >
      <div className="card chat">
        {turns.length === 0 ? (
          <Empty icon={MessageSquare} title={endpoint ? 'Ask for something' : 'No model yet'}>
            <p>
              {endpoint
                ? 'The model can call every tool on the list. With more than 128, it searches for them.'
                : 'Name any OpenAI-compatible endpoint, on this machine or hosted.'}
            </p>
            {!endpoint && (
              <Button tone="primary" onClick={() => setSetting(true)}>
                Choose a model
              </Button>
            )}
          </Empty>
        ) : (
          <div className="transcript">
            <div className="stack" role="log" aria-label="Conversation">
              {turns.map((turn) => (
                <TurnView key={turn.id} turn={turn} busy={task.busy && turn === turns.at(-1)} />
              ))}
              {task.busy && <Loading />}
              <Alert failure={task.failure} />
            </div>
          </div>
        )}
        <div className="composer">
          <textarea
            aria-label="Message"
            placeholder="Message the model"
            rows={1}
            disabled={!endpoint}
            value={text}
            onChange={(event) => setText(event.target.value)}
            onKeyDown={sendOnEnter}
          />
          {task.busy ? (
            <Button icon={Square} label="Stop" onClick={task.cancel} />
          ) : (
            <Button
              icon={ArrowUp}
              tone="primary"
              label="Send"
              disabled={!text.trim()}
              onClick={send}
            />
          )}
        </div>
      </div>
      {isSetting && <EndpointDialog onClose={() => setSetting(false)} />}
    </View>
  );
}
