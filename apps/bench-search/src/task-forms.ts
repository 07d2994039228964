/** A way of putting a task's steps into one request. `prose` is any long text on another subject. */
type Form = (steps: readonly string[], prose: string) => string;

const isChinese = (steps: readonly string[]) => /\p{sc=Han}/u.test(steps.join(''));
const capital = (step: string) => step.charAt(0).toUpperCase() + step.slice(1);
const chain: Form = (steps) =>
  isChinese(steps)
    ? `先${steps.join('，然后')}。`
    : `${capital(steps.slice(0, -1).join(', '))} and then ${steps.at(-1)}.`;
const sentences: Form = (steps) =>
  steps.map((step) => (isChinese(steps) ? `${step}。` : `${capital(step)}. `)).join('');
const list: Form = (steps) => steps.map((step, n) => `${n + 1}. ${capital(step)}`).join('\n');

const LOG = Array.from({ length: 240 }, (_, n) => {
  const events = [
    `INFO  [http] GET /api/users/${n * 37} status=200 duration=${n % 90}ms`,
    `WARN  [pool] connection ${n} to database timed out, retrying`,
    `ERROR [worker] failed to process task ${n}: user session not found`,
    `DEBUG [cache] delete key=profile:${n * 13} size=${n * 7}`,
  ];
  return `2025-03-04T10:${10 + (n % 50)}:07Z ${events[n % events.length]}`;
}).join('\n');

const CODE = Array.from(
  { length: 40 },
  (_, n) => `export async function updateUser${n}(request, response) {
  // Load the user and check the session first.
  const user = await database.table('users').select({ id: request.params.id });
  if (!user) return response.status(404).send('not found');
  return response.json(formatProfile(user));
}`,
).join('\n');

/** The forms in which each written task is asked. */
export const TASK_FORMS: Readonly<Record<string, Form>> = {
  'one sentence': chain,
  'a numbered list': list,
  'after a log': (steps, prose) => `This is what I see:\n${LOG}\n\n${sentences(steps, prose)}`,
  'before code': (steps, prose) => `${chain(steps, prose)}\n\n\`\`\`js\n${CODE}\n\`\`\``,
  'after prose': (steps, prose) => `${prose}\n\n${sentences(steps, prose)}`,
  'a list amid prose': (steps, prose) => amid(prose, list(steps, prose)),
  'sentences amid prose': (steps, prose) => amid(prose, sentences(steps, prose)),
};

function amid(prose: string, task: string): string {
  const middle = prose.indexOf('\n\n', prose.length / 2);
  return `${prose.slice(0, middle)}\n\n${task}${prose.slice(middle)}`;
}
