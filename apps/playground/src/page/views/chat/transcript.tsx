import { Wrench } from 'lucide-react';
import { memo } from 'react';
import type { CallStep, ChatStep, ReplyStep } from '../../../server/chat/steps.js';
import { isObject, parseLoosely } from '../../link/json.js';
import { ToolApp } from '../../parts/app/tool-app.js';
import { Badge } from '../../parts/badge.js';
import { Part, Text } from '../../parts/content.js';
import { duration } from '../../parts/format.js';
import { ScriptCalls } from '../../parts/script-calls.js';
import { Alert } from '../../parts/states.js';

const NOTES: { [State in ReplyStep['state']]?: string } = {
  refused: 'The model refused.',
  filtered: "The service's content filter ended this reply.",
  limited: "The reply ends here, at the model's length limit.",
  cut: 'This reply is not complete.',
};

/** A reply is laid out in blocks of whole lines, so that a new piece costs only the last block. */
const BLOCK = /.{1,5000}[^\n]*\n?/gs;

/** One step of the conversation. The app of a call that is not recent waits to be asked for. */
export const StepView = memo(({ step, isRecent }: { step: ChatStep; isRecent: boolean }) => {
  if (step.type === 'user') return <p className="said prose">{step.text}</p>;
  if (step.type === 'call') return <CallView call={step} isRecent={isRecent} />;
  if (step.type === 'context') {
    return (
      <details className="app-note">
        <summary>What the app of {step.tool} told the model</summary>
        <Text>{step.text}</Text>
      </details>
    );
  }
  if (step.type === 'failure') return <Alert failure={step.failure} mild={!step.failure.code} />;
  if (!step.text.trim()) return null;
  return (
    <div>
      {step.text.match(BLOCK)?.map((block, place) => (
        <p key={place} className="prose">
          {block}
        </p>
      ))}
      {NOTES[step.state] && <small>{NOTES[step.state]}</small>}
    </div>
  );
});

function CallView({ call, isRecent }: { call: CallStep; isRecent: boolean }) {
  const { tool, args, state, text, durationMs, app, calls = [] } = call;
  return (
    <details className="call card" open>
      <summary>
        <Wrench size={14} aria-hidden />
        <code className="clip">{tool}</code>
        {durationMs !== undefined && <small>{duration(durationMs)}</small>}
        <Badge state={state} />
      </summary>
      <div className="columns">
        <div>
          <Part part={{ text: scriptIn(call) ?? args }} />
        </div>
        <div>{text !== undefined && <Part part={{ text }} />}</div>
      </div>
      <ScriptCalls rows={calls} />
      {app && <ToolApp call={app} startsOpen={isRecent} />}
    </details>
  );
}

/** As a JSON string, a script would be one line full of escapes. */
function scriptIn({ tool, args }: CallStep): string | undefined {
  const given = tool === 'run_code' ? parseLoosely(args) : undefined;
  return isObject(given) && typeof given.code === 'string' ? given.code : undefined;
}
