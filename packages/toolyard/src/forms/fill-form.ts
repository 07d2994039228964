import type { JsonObject } from '@toolyard/core';
import { copyExactNumber, exactNumber, stringifyJson } from '@toolyard/core/json';
import { oneLine } from '../cli/output.js';
import type { Dialogue } from './dialogue.js';
import { type Answer, checkOf, EMPTY, type Field, fieldsOf, readAnswer } from './fields.js';

/** What takes back the answer to an optional field. */
const NONE = '-';
const MAX_FIELDS = 200;

/** Puts a server's form to the person, field by field, and gives MCP's answer to it. */
export async function fillForm(form: JsonObject, dialogue: Dialogue): Promise<JsonObject> {
  const fields = fieldsOf(form);
  if (fields.length > MAX_FIELDS) {
    dialogue.say(`The form has over ${MAX_FIELDS} fields, and was cancelled.`);
    return { action: 'cancel' };
  }
  const opening = await dialogue.choose(fields.length > 0 ? 'Fill in the form?' : 'Accept?');
  if (opening !== 'accept') return { action: opening };
  if (fields.length === 0) return { action: 'accept', content: {} };

  dialogue.say(`Enter keeps the value in brackets, ${EMPTY} is an empty one, and Ctrl-D cancels.`);
  const answers = new Map(fields.map((field) => [field, defaultOf(field)]));
  for (;;) {
    for (const [field, earlier] of answers) {
      const answer = await askField(field, earlier, form, dialogue);
      if (!answer) return { action: 'cancel' };
      answers.set(field, answer);
    }
    const given = [...answers].filter(([, { answer }]) => answer !== undefined);
    const lines = given.map(
      ([field, answer]) => `  ${oneLine(field.title)}: ${show(field, answer)}`,
    );
    dialogue.say(['', 'Your answers:', ...(lines.length > 0 ? lines : ['  none'])].join('\n'));
    const action = await dialogue.choose('Send them?', true);
    if (action === 'accept') return { action, content: contentOf(given) };
    if (action !== 'edit') return { action };
    dialogue.say(`${NONE} takes back an answer.`);
  }
}

/** Asks until the answer is valid. Gives `undefined` if the person cancels. */
async function askField(
  field: Field,
  earlier: Answer,
  form: JsonObject,
  dialogue: Dialogue,
): Promise<Answer | undefined> {
  const check = await checkOf(field, form);
  const facts = [kindOf(field), field.required ? 'required' : 'optional', ...field.limits];
  const choices = field.choices.map(
    ({ title }, index) => `  ${field.numbered ? `${index + 1})` : '-'} ${oneLine(title)}`,
  );
  const about = field.description ? [`  ${oneLine(field.description)}`] : [];
  dialogue.say(
    ['', oneLine(`${field.title} (${facts.join(', ')})`), ...about, ...choices].join('\n'),
  );
  const isSet = earlier.answer !== undefined;
  for (;;) {
    const line = await dialogue.read(isSet ? `[${show(field, earlier)}] > ` : '> ');
    if (line === undefined) return undefined;
    const isTakenBack = isSet && line.trim() === NONE;
    const kept = isTakenBack ? defaultOf(field) : line.trim() === '' ? earlier : undefined;
    const answer = kept ?? readAnswer(field, line);
    if (typeof answer === 'string') dialogue.say(answer);
    else if (answer.answer === undefined && field.required) dialogue.say('An answer is required.');
    else {
      const [problem] = check(answer).problems ?? [];
      if (!problem) return answer;
      dialogue.say(`The ${oneLine(problem.message)}.`);
    }
  }
}

function defaultOf({ shape }: Field): Answer {
  if (shape.default == null) return {};
  const answer = { answer: shape.default };
  copyExactNumber(shape, 'default', answer, 'answer');
  return answer;
}

function kindOf({ type, choices }: Field): string {
  if (type === 'array') return `${choices.length > 0 ? 'any of these' : 'a list'}, with commas`;
  if (choices.length > 0) return 'one of these';
  return type === 'boolean' ? 'yes or no' : type === 'string' ? 'text' : type;
}

function show({ choices }: Field, holder: Answer): string {
  const shown = [holder.answer].flat().map((value) => {
    const title = choices.find((choice) => choice.value === value)?.title;
    if (typeof value === 'boolean') return title ?? (value ? 'yes' : 'no');
    return title ?? (typeof value === 'string' ? value : stringifyJson(value));
  });
  return exactNumber(holder, 'answer') ?? (oneLine(shown.join(', ')) || EMPTY);
}

function contentOf(given: [Field, Answer][]): JsonObject {
  const content = Object.fromEntries(given.map(([{ name }, { answer }]) => [name, answer]));
  for (const [{ name }, answer] of given) copyExactNumber(answer, 'answer', content, name);
  return content;
}
