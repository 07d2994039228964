import { memorySecretStore } from '@toolyard/core';
import { completeEntry } from '../src/adding/complete-entry.js';
import type { Draft } from '../src/adding/draft.js';
import { readGiven } from '../src/adding/given-values.js';

export const cursorLink = (config: object, name = 'demo'): string =>
  `cursor://anysphere.cursor-deeplink/mcp/install?name=${encodeURIComponent(name)}&config=${Buffer.from(JSON.stringify(config)).toString('base64')}`;

/** Completes a draft in process. With `answers`, a person gives them in turn. */
export async function complete(
  draft: Draft,
  {
    answers,
    stored,
    flags = {},
    ...more
  }: { answers?: string[]; stored?: Record<string, string>; flags?: object } = {},
) {
  const questions: string[] = [];
  const ask = async (question: string) => {
    questions.push(question);
    return answers?.[questions.length - 1] ?? '';
  };
  const { secrets, ...rest } = await completeEntry(draft, {
    given: readGiven(flags),
    person: answers && { ask, tell() {} },
    store: memorySecretStore(stored),
    environment: {},
    mentions: () => false,
    ...more,
  });
  const { cmd, args = [] } = rest.entry;
  return {
    ...rest,
    questions,
    secrets: Object.fromEntries(secrets),
    line: [cmd, args].flat().join(' '),
  };
}
