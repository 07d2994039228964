import { useState } from 'react';
import { useLive } from '../link/hooks.js';
import { AnswerDialog, FrontendTools, type WaitingCall } from './frontend-tools.js';
import { QuestionDialog } from './question-dialog.js';

/** Shows one at a time of all that waits for the user. A new one never replaces the one in sight. */
export function Questions() {
  const [calls, setCalls] = useState<WaitingCall[]>([]);
  const [shownId, setShownId] = useState<string>();
  const all = [...useLive('questions'), ...calls];
  const shown = all.find(({ id }) => id === shownId) ?? all[0];
  if (shown?.id !== shownId) setShownId(shown?.id);
  const more = all.length - 1;
  return (
    <>
      <FrontendTools setWaiting={setCalls} />
      {shown &&
        ('kind' in shown ? (
          <QuestionDialog key={shown.id} question={shown} more={more} />
        ) : (
          <AnswerDialog key={shown.id} call={shown} more={more} />
        ))}
    </>
  );
}
