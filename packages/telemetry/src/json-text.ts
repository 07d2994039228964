const MASK = '[redacted]';

/** Names of members that hold a credential, whole or as their last words (`dbPassword`). */
const CREDENTIAL =
  /(password|passwd|passphrase|secret|token|authorization|cookie|credentials?|(api|access|private|secret)[-_ ]?key)$/i;

/**
 * A value as JSON, also when it holds itself or a bigint. The manager masks the secrets that it
 * knows; this masks those that a caller or a tool brings, by the name of their member.
 */
export function jsonText(value: unknown): string {
  const ancestors: unknown[] = [];
  function replace(this: unknown, key: string, member: unknown): unknown {
    if (member !== undefined && CREDENTIAL.test(key.slice(-32))) return MASK;
    if (typeof member === 'bigint') return String(member);
    if (typeof member === 'string') return maskJsonInText(member);
    if (typeof member !== 'object' || member === null) return member;
    ancestors.length = ancestors.indexOf(this) + 1;
    if (ancestors.length > 64 || ancestors.includes(member)) return '[too deep]';
    ancestors.push(member);
    return member;
  }
  return JSON.stringify(value, replace) ?? 'null';
}

/** Tools repeat their `structuredContent` as text, where the same members must be masked. */
function maskJsonInText(text: string): string {
  if (!/^\s*[{[]/.test(text)) return text;
  return text.replace(/"([\w -]{1,64})"(\s*:\s*)"(?:[^"\\]|\\.){0,16384}"/g, (pair, key, colon) =>
    CREDENTIAL.test(key) ? `"${key}"${colon}"${MASK}"` : pair,
  );
}
