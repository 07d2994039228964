import { isJsonObject, type JsonObject, type Relay } from '@toolyard/core';
import { parseJson, stringifyJson } from '@toolyard/core/json';
import { settlesWithin } from '@toolyard/core/timing';
import { RPC_CODE } from '@toolyard/mcp/protocol';
import * as z from 'zod';
import { LoginNeeded } from '../login-requests/login-needed.js';
import type { ClientRequest } from '../protocol/messages.js';
import { RpcError } from '../protocol/rpc-error.js';
import { declares } from '../questions/capabilities.js';
import type { Service } from '../service.js';
import { isOwnState } from './request-state.js';

type Round = NonNullable<Relay['round']>;

/** An extension's state that begins like this is escaped, as is any that begins with `toolyard.`. */
const PREFIX = 'toolyard.login.1.';
/** The stock client gives a round 60 s, and a request ten rounds. */
const WAIT_MS = 45_000;
const MOST_ROUNDS = 7;

/** It holds nothing that the client could not send itself, so it needs no seal, and any replica takes it. */
const loginState = z.object({
  extension: z.string(),
  isDown: z.boolean(),
  isAccepted: z.boolean(),
  rounds: z.int().min(1),
  /** What the request had brought for its extension when it was held up. */
  round: z.object({
    inputResponses: z.custom<JsonObject>(isJsonObject).optional(),
    requestState: z.string().optional(),
  }),
});
type LoginState = z.output<typeof loginState>;

/**
 * Runs a request of 2026-07-28, and sends the user to log in if it needs that. Accepting a URL is
 * only consent to open it, so the rounds after that wait for the login, and then run the request again.
 */
export async function withLoginRounds(
  service: Service,
  request: ClientRequest,
  { capabilities, given }: { capabilities: JsonObject; given: Round },
  run: (round: Round) => Promise<JsonObject>,
): Promise<JsonObject> {
  const state = stateOf(given);
  const round = state?.round ?? given;
  const attempt = () => run({ ...round }).catch(takeLoginNeeded);
  const answer = given.inputResponses?.login;
  const action = isJsonObject(answer) ? answer.action : undefined;
  const rounds = (state?.rounds ?? 0) + 1;
  // One that was down and now runs has had its login, and needs another for more access.
  const isAskedFor = ({ extension, isDown }: LoginNeeded): boolean =>
    state?.extension === extension && (isDown || !state.isDown);

  let outcome = await attempt();
  if (!(outcome instanceof LoginNeeded)) return outcome;
  const isRefused = action !== undefined && action !== 'accept';
  if (!declares(capabilities, 'elicitation.url') || isRefused || rounds > MOST_ROUNDS)
    return outcome.asText(request.method);
  const isAccepted = isAskedFor(outcome) && (action === 'accept' || state?.isAccepted === true);
  const hasEnded = isAccepted && (await hasLoggedIn(service, outcome, request.controller.signal));
  if (hasEnded) outcome = await attempt();
  if (!(outcome instanceof LoginNeeded)) return outcome;

  const { extension, isDown, elicitation } = outcome;
  const keepsWaiting = isAccepted && !hasEnded;
  // A call that the gateway held has ended with this failure, so its state is of no more use.
  const kept = isOwnState(round.requestState ?? '') ? {} : round;
  const next = { extension, isDown, isAccepted: keepsWaiting, rounds, round: kept };
  const login = { method: 'elicitation/create', params: elicitation };
  return {
    resultType: 'input_required',
    inputRequests: keepsWaiting ? undefined : { login },
    requestState: PREFIX + encoded(next),
  };
}

function takeLoginNeeded(thrown: unknown): LoginNeeded {
  if (thrown instanceof LoginNeeded) return thrown;
  throw thrown;
}

/** A closing gateway ends the wait, and the next round goes to another replica. */
async function hasLoggedIn(
  service: Service,
  { done }: LoginNeeded,
  cancelled: AbortSignal,
): Promise<boolean> {
  const over = new AbortController();
  const outcome = Promise.race([
    done,
    service.untilDraining(AbortSignal.any([cancelled, over.signal])),
  ]);
  const isInTime = await settlesWithin(WAIT_MS, outcome);
  over.abort();
  return isInTime && (await outcome) === true;
}

function encoded(state: LoginState): string {
  return Buffer.from(stringifyJson(state)).toString('base64url');
}

function stateOf({ requestState }: Round): LoginState | undefined {
  if (!requestState?.startsWith(PREFIX)) return undefined;
  try {
    const text = Buffer.from(requestState.slice(PREFIX.length), 'base64url').toString();
    return loginState.parse(parseJson(text));
  } catch {
    const message = '"requestState" is not the one that was given. Make the request anew.';
    throw new RpcError(RPC_CODE.invalidParams, message);
  }
}
