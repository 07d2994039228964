import type { JsonObject } from '@toolyard/core';
import { useRef } from 'react';
import type { Failure, Question } from '../../server/protocol.js';
import { useLink } from '../link/hooks.js';
import { Button } from '../parts/button.js';
import { Text } from '../parts/content.js';
import { SchemaForm } from '../parts/heavy.js';
import { AskingDialog } from './asking-dialog.js';
import { CallArguments } from './call-arguments.js';

const TOO_LATE = 'Your answer was not used. The call had ended, or another page had answered.';

/** Asks the user to approve a call, or to answer an extension. */
export function QuestionDialog({ question, more }: { question: Question; more: number }) {
  const link = useLink();
  const schema = question.kind === 'elicitation' ? question.schema : undefined;
  const isAnswered = useRef(false);
  function answer(action: 'accept' | 'decline' | 'cancel', content?: JsonObject): void {
    if (isAnswered.current) return;
    isAnswered.current = true;
    link.request('answerQuestion', { id: question.id, action, content }).then(
      (wasWaiting) => wasWaiting || link.toast(TOO_LATE, 'bad'),
      ({ message }: Failure) => {
        isAnswered.current = false;
        link.toast(message, 'bad');
      },
    );
  }
  const isApproval = question.kind === 'approval';
  const { title, no, yes } = wordsOf(question);
  const submits = schema ? { type: 'submit' as const, form: 'elicitation' } : {};

  return (
    <AskingDialog
      more={more}
      isAnswered={isAnswered}
      title={title}
      onClose={() => answer('cancel')}
      footer={
        <>
          <Button onClick={() => answer('decline')}>{no}</Button>
          <Button tone="primary" {...submits} onClick={schema ? undefined : () => answer('accept')}>
            {yes}
          </Button>
        </>
      }
    >
      <p className={`prose ${isApproval ? 'description' : ''}`}>
        {isApproval ? question.description : question.message}
      </p>
      {isApproval && <CallArguments args={question.args} />}
      {!isApproval && question.url && (
        <>
          <Text>{question.url}</Text>
          <small>If you trust this address, open it in another tab. Then press Continue.</small>
        </>
      )}
      {schema && (
        <SchemaForm
          id="elicitation"
          schema={schema}
          onSubmit={(content) => answer('accept', content)}
        />
      )}
    </AskingDialog>
  );
}

function wordsOf(question: Question): { title: string; no: string; yes: string } {
  if (question.kind === 'approval')
    return { title: `Allow ${question.tool}?`, no: 'Deny', yes: 'Allow' };
  const { extension, url } = question;
  if (url) return { title: `${extension} asks you to open a page`, no: 'Decline', yes: 'Continue' };
  return { title: `${extension} asks for input`, no: 'Decline', yes: 'Send' };
}
