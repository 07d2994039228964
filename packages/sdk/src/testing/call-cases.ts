import { isJsonObject, type Progress } from '@toolyard/core';
import { check, checkCode, checkEqual, outcomeOf } from './checks.js';
import type { Trial } from './trial.js';

const TOOLS = ['echo', 'add', 'fail', 'count', 'wait', 'cancelled'];
const AWKWARD_TEXT = ' "quoted" \\ line\nbreak\r\n\u2028 é 漢 🧰 ';
const SHORT_TIMEOUT_MS = 100;

export async function listing(trial: Trial): Promise<void> {
  const tools = await trial.tools();
  for (const name of TOOLS) trial.publicName(name);
  const echo = tools.find((tool) => tool.originalName === 'echo');
  check(echo?.description, 'The description of "echo" should reach the list.');
  const { properties } = echo.inputSchema;
  check(
    isJsonObject(properties) && 'text' in properties,
    'The input schema of "echo" should reach the list with its property "text".',
  );
}

export async function calls(trial: Trial): Promise<void> {
  for (const text of ['hello', AWKWARD_TEXT, AWKWARD_TEXT.repeat(10_000)]) {
    checkEqual(await trial.text('echo', { text }), text, 'The text of "echo"');
  }
  const sum = await trial.call('add', { a: 2, b: 0.5 });
  checkEqual(sum.structuredContent, { sum: 2.5 }, 'The structuredContent of "add"');
  check(!sum.isError, 'The result of "add" should not have isError.');

  const texts = Array.from({ length: 20 }, (_, index) => `call ${index}`);
  const answers = await Promise.all(texts.map((text) => trial.text('echo', { text })));
  checkEqual(answers, texts, 'The answers to 20 calls at once');
}

export async function errors(trial: Trial): Promise<void> {
  const result = await trial.call('fail').catch((cause: unknown) => {
    throw new Error('A tool that ran and failed should resolve with isError, not reject.', {
      cause,
    });
  });
  checkEqual(result.isError, true, 'The isError of "fail"');
  check(
    result.content.some((part) => part.text?.includes('failed on purpose')),
    'The result of "fail" should keep its text, "failed on purpose".',
  );
  await checkUsable(trial, 'a failed tool');
}

export async function progress(trial: Trial): Promise<void> {
  const count = async (label: string, to: number) => {
    const seen: Progress[] = [];
    const onProgress = ({ progress, total, message }: Progress) =>
      seen.push({ progress, total, message });
    checkEqual(
      await trial.text('count', { to, label }, { onProgress }),
      label,
      'The text of "count"',
    );
    const steps = Array.from({ length: to }, (_, index) => index + 1);
    const expected = steps.map((progress) => ({ progress, total: to, message: label }));
    checkEqual(seen, expected, `The progress of the call "${label}"`);
  };
  await Promise.all([count('first', 3), count('second', 5)]);
}

export async function cancellation(trial: Trial): Promise<void> {
  const [first, second] = [new AbortController(), new AbortController()];
  const cancelled = await trial.beginWait({ signal: first.signal });
  const other = await trial.beginWait({ signal: second.signal }, 2);
  first.abort();
  checkCode(await trial.within(cancelled.outcome, 'the call to end'), 'CANCELLED', 'The call');
  await untilCancelled(trial, 1);
  await checkUsable(trial, 'a cancellation');
  checkEqual(await trial.text('cancelled'), '1', 'After cancelling one of two calls, the count');
  second.abort();
  checkCode(await trial.within(other.outcome, 'the call to end'), 'CANCELLED', 'The other call');
  await untilCancelled(trial, 2);
}

export async function timeout(trial: Trial): Promise<void> {
  // A call that times out before it reaches the far end has nothing to cancel, so try for longer.
  let reached = false;
  const onProgress = () => {
    reached = true;
  };
  for (let timeoutMs = SHORT_TIMEOUT_MS; !reached; timeoutMs *= 2) {
    check(timeoutMs < trial.timeoutMs, `No call lasted long enough for ${trial.signOfWait}.`);
    const outcome = await outcomeOf(trial.call('wait', {}, { timeoutMs, onProgress }));
    checkCode(outcome, 'TIMEOUT', 'A call past its timeout');
    if (await trial.hasBegun(1)) break;
  }
  await untilCancelled(trial, 1);
  await checkUsable(trial, 'a timeout');
}

export async function checkUsable(trial: Trial, after: string): Promise<void> {
  checkEqual(await trial.text('echo', { text: 'again' }), 'again', `After ${after}, the echo`);
}

export function untilCancelled(trial: Trial, count: number): Promise<void> {
  const told = async () => Number(await trial.text('cancelled')) >= count;
  return trial.until(told, 'the tool to be told that its call was cancelled');
}
