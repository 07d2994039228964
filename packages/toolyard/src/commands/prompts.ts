import type { ListedPrompt } from '@toolyard/core';
import { attachmentsOf, printAndSave } from '../cli/attachments.js';
import { openOneOff, type ServerFlags } from '../cli/one-off.js';
import { oneLine, paint } from '../cli/output.js';
import { asIfAsking, withQuestions } from '../cli/questions.js';
import { forStdout, renderPart } from '../cli/render-result.js';
import { prepareFolder } from '../cli/save-files.js';
import type { Session } from '../cli/session.js';
import { table } from '../cli/table.js';
import { usageError } from '../cli/usage-error.js';

export async function prompts(
  session: Session,
  extension: string | undefined,
  flags: ServerFlags,
): Promise<void> {
  const answerers = asIfAsking(session);
  await openOneOff(session, flags, answerers);
  const { prompts, extensions } = await session.perform('prompts', { extension }, answerers);
  const rows = prompts.map((one) => [
    one.name,
    argumentsOf(one),
    String(one.description ?? one.title ?? ''),
  ]);
  session.output.result({ prompts }, () =>
    rows.length > 0 ? table(['PROMPT', 'ARGUMENTS', 'DESCRIPTION'], rows) : '',
  );
  if (rows.length === 0) session.output.note('There are no prompts.');
  session.reportFailures(extensions);
}

function argumentsOf(prompt: ListedPrompt): string {
  const declared = Array.isArray(prompt.arguments) ? prompt.arguments.filter(Boolean) : [];
  return declared.map(({ name, required }) => (required ? name : `[${name}]`)).join(' ');
}

export async function prompt(
  session: Session,
  name: string,
  words: string[],
  flags: ServerFlags & { save?: string },
): Promise<void> {
  const args = textArguments(words);
  await prepareFolder(flags.save);
  const result = await withQuestions(session, async (answerers) => {
    const ownNames = await openOneOff(session, flags, answerers);
    return session.perform('prompt', { name, args, ownNames }, answerers);
  });
  const messages = (Array.isArray(result.messages) ? result.messages : []).filter(
    (message) => message?.content,
  );
  // One message from the user is printed bare, so that it can be piped to a model.
  const isBare = messages.length === 1 && messages[0]?.role === 'user';
  const render = () =>
    messages
      .map(({ role, content }) => {
        const label = isBare ? '' : `${paint('bold', `${oneLine(String(role))}:`)}\n`;
        return label + forStdout(renderPart(content));
      })
      .join('\n\n');
  const attachments = attachmentsOf(messages.map(({ content }) => content));
  await printAndSave(session.output, result, render, attachments, flags.save);
}

function textArguments(words: readonly string[]): Record<string, string> {
  const args = new Map<string, string>();
  for (const word of words) {
    const [, key, text = ''] = /^([^=]+)=(.*)$/s.exec(word) ?? [];
    if (!key) throw usageError(`"${word}" is not an argument. Write key=value.`);
    if (args.has(key))
      throw usageError(`"${key}" is given twice. A prompt's argument is one text.`);
    args.set(key, text);
  }
  return Object.fromEntries(args);
}
