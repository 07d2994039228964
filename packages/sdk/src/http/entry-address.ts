import { type ConnectContext, ToolyardError } from '@toolyard/core';
import { isSecretName, isSetting } from '@toolyard/core/secrets';
import { basicCredentials } from './basic-credentials.js';
import { headerNameFault, headerValueFault } from './header-rules.js';

const PUBLIC_HEADER = /^(accept(-.+)?|content-type|user-agent|mcp-protocol-version)$/;
/** Some services give each user a URL with a key in its path, which error pages then quote. */
const KEY_IN_PATH = /^(?=.*\d.*\d)(?=.*[a-z]).{20,}$/i;

/**
 * Reads an entry's URL, whose variables have been replaced, and conceals what may be secret in it.
 * A user and password are moved to `headers`. `field` and `example` are for the error.
 */
export function resolveUrl(
  text: string,
  context: ConnectContext,
  { field, example }: { field: string; example: string },
): { url: URL; headers: Record<string, string> } {
  if (!/^https?:\/\/[^/]/i.test(text) || !URL.canParse(text))
    throw invalid(`${field} is not an http:// or https:// URL. Write it like ${example}.`);
  const url = new URL(text);
  const headers: Record<string, string> = {};
  if (url.username || url.password) {
    headers.authorization = `Basic ${basicCredentials(url, (secret) => context.conceal(secret))}`;
    url.username = '';
    url.password = '';
  }
  for (const [name, value] of url.searchParams) concealValue(name, value, context);
  for (const part of url.pathname.split('/')) if (KEY_IN_PATH.test(part)) context.conceal(part);
  url.hash = '';
  return { url, headers };
}

/** An entry's headers by name in lower case: expanded, checked and, where they may be secret, concealed. */
export function resolveHeaders(
  raw: Readonly<Record<string, string>>,
  context: ConnectContext,
): Record<string, string> {
  const headers: Record<string, string> = {};
  for (const [name, template] of Object.entries(raw)) {
    const misnamed = headerNameFault(name);
    if (misnamed) throw invalid(misnamed);
    const key = name.toLowerCase();
    const value = context.expand(template).trim();
    if (!PUBLIC_HEADER.test(key)) concealValue(name, value, context);
    const fault = headerValueFault(name, value);
    if (fault) throw invalid(fault);
    headers[key] = value;
  }
  return headers;
}

function concealValue(name: string, value: string, context: ConnectContext): void {
  // Masking a value such as "1" or "eu" wherever it occurs would garble every message.
  if (value === '' || (value.length < 8 && !isSecretName(name, value))) return;
  if (isSetting(name, value)) return;
  context.conceal(value);
  const afterScheme = /^(?:bearer|basic|token|api-?key)\s+(\S+)$/i.exec(value)?.[1];
  if (afterScheme) context.conceal(afterScheme);
}

function invalid(message: string): ToolyardError {
  return new ToolyardError('CONFIG_INVALID', message);
}
