import { isJsonObject, ToolyardError } from '@toolyard/core';
import type { FlowSetup } from './flow-setup.js';
import { type Answer, textOf } from './provider-client.js';

const MAX_QUOTE = 300;

/** What a refusal is about. Providers agree on neither codes nor words, so both are looked at. */
type Subject = 'resource' | 'grant' | 'redirect' | 'scope' | 'client' | 'user' | 'other';

/** The first that matches `code: description` decides. */
const SUBJECTS: readonly (readonly [Subject, RegExp])[] = [
  ['resource', /^invalid_(target|resource)|resource\W{0,2} (request )?(parameter|indicator)/i],
  ['resource', /AADSTS(9010010|901002)\b|service not found/i],
  ['redirect', /redirect.?ur[il]/i],
  ['scope', /^(invalid|insufficient)_scope|offline.(access|tokens)/i],
  ['client', /^(invalid_client(_id)?|incorrect_client_credentials|bad_client_secret):/],
  ['grant', /^(invalid_grant|invalid_code|bad_verification_code|token_(revoked|expired)):/],
  ['user', /^access_denied:/],
  ['scope', /\bscopes?\b/i],
  [
    'grant',
    /(bad|invalid|expired|unknown).refresh.token|refresh.token (is|has|was) (inv|exp|rev)/i,
  ],
  ['client', /^(unauthorized_client|HTTP 401):|client.(id|secret|authentication)/i],
  ['resource', /\bresource\b(?! owner)/i],
];

/** A provider's no to one step of a flow. */
export class Refusal extends Error {
  readonly about: Subject;

  constructor(
    readonly step: string,
    readonly code: string,
    readonly description = '',
  ) {
    super(`The provider refused ${step}.`);
    const said = `${code}: ${description}`;
    // The stock description of invalid_grant lists a wrong redirect among its possible causes.
    const subjects = SUBJECTS.filter(([about]) => about !== 'redirect' || code !== 'invalid_grant');
    this.about = subjects.find(([, pattern]) => pattern.test(said))?.[0] ?? 'other';
  }
}

/** The refusal in an answer that lacks what was asked for, whatever its status. */
export function refusalIn({ status, ok, members = {}, line }: Answer, step: string): Refusal {
  const nested = isJsonObject(members.error) ? members.error : {};
  const { error, errorCode, error_code, error_description, errorSummary, message, msg, detail } =
    members;
  const code = [error, errorCode, error_code, nested.code].map(textOf).find(Boolean);
  const words = [error_description, errorSummary, message, msg, detail, nested.message];
  // The body of a success is not quoted, since it may be a token in a form that is not known here.
  const rest = ok ? 'the answer is not one that OAuth defines' : line;
  return new Refusal(
    step,
    code ?? `HTTP ${status}`,
    words.map(textOf).find(Boolean) ?? (code ? '' : rest),
  );
}

/** What a provider has refused, and what the user can do. `resource` is the one that was sent. */
export function explain(refusal: Refusal, setup: FlowSetup, sent: Sent): string {
  const said = [refusal.code, refusal.description].filter(Boolean).join(': ');
  return `The provider refused ${refusal.step} (${quote(said)}). ${remedy(refusal, setup, sent)}`.trimEnd();
}

/** What a flow has sent, as far as it has come. */
export interface Sent {
  resource?: string;
  redirectUrl?: string;
  scope?: string;
}

export const REGISTRATION = 'to register a client';

function remedy({ about, step, code }: Refusal, { endpoint }: FlowSetup, sent: Sent): string {
  const { resource, redirectUrl, scope } = sent;
  if (about === 'redirect' && redirectUrl) {
    return `The redirect was ${redirectUrl}. Set redirect_uri to one that the provider allows.`;
  }
  if (step === REGISTRATION) return 'Register one with the provider yourself, and set client_id.';
  if (about === 'resource') {
    return resource
      ? `The resource sent was ${resource}. Set oauth_resource to the one that the provider expects, or to false to send none.`
      : 'No resource was sent. Set oauth_resource to the one that the provider expects.';
  }
  if (about === 'scope') {
    return `The scope asked for was ${scope ? `"${scope}"` : 'empty'}. Set scopes to those that the client may have.`;
  }
  if (about === 'client' && endpoint.clientId !== undefined) {
    return 'Check client_id and client_secret_key.';
  }
  if (about === 'other' && resource && /^(invalid_request|HTTP 400)$/.test(code)) {
    return 'If it does not take the resource parameter, set oauth_resource to false.';
  }
  return about === 'user'
    ? 'Try again and allow the access, with an account that may have it.'
    : '';
}

/** A peer's words as part of one line. No word is cut, since half a secret would not be masked. */
export function quote(words: string): string {
  const line = words
    .replace(/[\s\p{Cc}\p{Cf}]+/gu, ' ')
    .trim()
    .replace(/\.$/, '');
  if (line.length <= MAX_QUOTE) return line;
  return `${line.slice(0, line.lastIndexOf(' ', MAX_QUOTE) + 1)}…`;
}

/** The error of a flow that cannot go on until somebody acts. */
export function cannotLogIn(sentences: string): ToolyardError {
  return new ToolyardError('AUTH_REQUIRED', sentences);
}
