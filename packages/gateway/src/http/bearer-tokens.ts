import { createHash, timingSafeEqual } from 'node:crypto';
import { type Caller, ToolyardError } from '@toolyard/core';
import type { GatewayVerifier } from '../options.js';

const CALLERS = Symbol('callers');

/** A verifier of fixed tokens. How long it takes says nothing of how near a guess came. */
export function bearerTokens(
  tokens: readonly { token: string; caller: Caller }[],
): GatewayVerifier {
  for (const [index, { token, caller }] of tokens.entries()) {
    const twin = tokens.slice(0, index).find((earlier) => earlier.token === token);
    const fault = twin
      ? `is also that of "${twin.caller.id}". Give each its own`
      : !/^[!-~]+$/.test(token) &&
        'is empty, or has spaces or characters beyond ASCII. Make one with "openssl rand -hex 32"';
    if (fault) throw new ToolyardError('CONFIG_INVALID', `The token of "${caller.id}" ${fault}.`);
  }
  const known = tokens.map(({ token, caller }) => ({ digest: digestOf(token), caller }));
  const verify: GatewayVerifier = ({ token }) => {
    if (token === undefined) return undefined;
    const offered = digestOf(token);
    return known.filter(({ digest }) => timingSafeEqual(digest, offered))[0]?.caller;
  };
  return Object.assign(verify, { [CALLERS]: new Set(tokens.map(({ caller }) => caller.id)) });
}

/** The ids that a verifier can give, if `bearerTokens` made it. */
export function callersOf(
  verify: (GatewayVerifier & { [CALLERS]?: ReadonlySet<string> }) | undefined,
): ReadonlySet<string> | undefined {
  return verify?.[CALLERS];
}

function digestOf(token: string): Buffer {
  return createHash('sha256').update(token).digest();
}
