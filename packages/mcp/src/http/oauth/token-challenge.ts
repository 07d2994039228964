import type { HttpResponse } from '@toolyard/sdk/http';
import { type Challenge, challengeOf } from './challenge.js';

/** The challenges with which a 403 asks for another token. Some servers send an expiry that way. */
const ABOUT_THE_TOKEN: readonly unknown[] = ['insufficient_scope', 'invalid_token'];

/** The challenge of a response that turns a request away for its token, or for having none. */
export function tokenChallengeOf(response: HttpResponse): Challenge | undefined {
  if (response.status !== 401 && response.status !== 403) return undefined;
  const challenge = challengeOf(response);
  return response.status === 401 || ABOUT_THE_TOKEN.includes(challenge.error)
    ? challenge
    : undefined;
}
