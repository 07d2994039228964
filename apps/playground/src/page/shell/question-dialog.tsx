import type { JsonObject } from '@toolyard/core';
import type { Question } from '../../server/protocol.js';
import { useLink } from '../link/hooks.js';
import { pretty } from '../link/json.js';
import { Button } from '../parts/button.js';
import { Text } from '../parts/content.js';
import { Dialog } from '../parts/dialog.js';
import { SchemaForm } from '../parts/heavy.js';

/** Asks the user to approve a call, or to answer an extension. */
export function QuestionDialog({ question }: { question: Question }) {
  const link = useLink();
  const schema = question.kind === 'elicitation' ? question.schema : undefined;
  const answer = (action: 'accept' | 'decline' | 'cancel', content?: JsonObject) =>
    link.act('answerQuestion', { id: question.id, action, content });
  const isApproval = question.kind === 'approval';
  const submits = schema ? { type: 'submit' as const, form: 'elicitation' } : {};

  return (
    <Dialog
      title={isApproval ? `Allow ${question.tool}?` : `${question.extension} asks for input`}
      onClose={() => answer('cancel')}
      footer={
        <>
          <Button onClick={() => answer('decline')}>{isApproval ? 'Deny' : 'Decline'}</Button>
          <Button tone="primary" {...submits} onClick={schema ? undefined : () => answer('accept')}>
            {isApproval ? 'Allow' : 'Send'}
          </Button>
        </>
      }
    >
      <p className="prose">{isApproval ? question.description : question.message}</p>
      {isApproval && <Text>{pretty(question.args)}</Text>}
      {!isApproval && question.url && <Text>{question.url}</Text>}
      {schema && (
        <SchemaForm
          id="elicitation"
          schema={schema}
          onSubmit={(content) => answer('accept', content)}
        />
      )}
    </Dialog>
  );
}
