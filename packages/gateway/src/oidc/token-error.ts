/** A token that is not taken. The message goes into a header, so it quotes nothing of the token. */
export class TokenError extends Error {
  constructor(
    message: string,
    readonly reason: 'invalid_token' | 'insufficient_scope' = 'invalid_token',
  ) {
    super(message);
  }
}
