import { stringifyJson } from '@toolyard/core/json';
import { isCredentialName } from '@toolyard/core/secrets';

/** Stands for a member that was left out for its name, where `***` stands for a known secret. */
const REDACTED = '[redacted]';

/**
 * A value as JSON, also when it holds itself or a bigint. The manager masks the secrets that it
 * knows; this masks those that a caller or a tool brings, by the name of their member.
 */
export function jsonText(value: unknown): string {
  const ancestors: unknown[] = [];
  function replace(this: unknown, key: string, member: unknown): unknown {
    if (member !== undefined && isCredentialName(key)) return REDACTED;
    if (typeof member === 'bigint') return String(member);
    if (typeof member === 'string') return maskJsonInText(member);
    if (typeof member !== 'object' || member === null) return member;
    ancestors.length = ancestors.indexOf(this) + 1;
    if (ancestors.length > 64 || ancestors.includes(member)) return '[too deep]';
    ancestors.push(member);
    return member;
  }
  return stringifyJson(value, replace) ?? 'null';
}

/** Tools repeat their `structuredContent` as text, where the same members must be masked. */
export function maskJsonInText(text: string): string {
  if (!/^\s*[{[]/.test(text)) return text;
  return text.replace(/"([\w -]{1,64})"(\s*:\s*)"(?:[^"\\]|\\.){0,16384}"/g, (pair, key, colon) =>
    isCredentialName(key) ? `"${key}"${colon}"${REDACTED}"` : pair,
  );
}
