import { Wrench } from 'lucide-react';
import type { ChatEvent } from '../../../server/api/chat-methods.js';
import { Badge } from '../../parts/badge.js';
import { Part } from '../../parts/content.js';
import { duration } from '../../parts/format.js';

/** What the user said, and what the model did about it. */
export interface Turn {
  id: string;
  text: string;
  events: ChatEvent[];
}

export function TurnView({ turn: { text, events }, busy }: { turn: Turn; busy: boolean }) {
  const answers = events.filter((event) => event.type === 'answer');
  return (
    <>
      <p className="said prose">{text}</p>
      {events.map((event, place) => {
        const key = `${event.type} ${place}`;
        if (event.type === 'answer') return null;
        if (event.type === 'text') {
          return (
            <p key={key} className="prose">
              {event.text}
            </p>
          );
        }
        const answer = answers.find(({ index }) => index === event.index);
        const open = busy ? 'running' : 'stopped';
        return (
          <details key={key} className="call card" open>
            <summary>
              <Wrench size={14} aria-hidden />
              <code className="clip">{event.tool}</code>
              {answer && <small>{duration(answer.durationMs)}</small>}
              <Badge state={answer ? (answer.failed ? 'failed' : 'ok') : open} />
            </summary>
            <div className="columns">
              <div>
                <Part part={{ text: event.args }} />
              </div>
              <div>{answer && <Part part={{ text: answer.text }} />}</div>
            </div>
          </details>
        );
      })}
    </>
  );
}
