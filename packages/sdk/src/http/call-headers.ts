import { ToolyardError } from '@toolyard/core';
import { headerNameFault, headerValueFault } from './header-rules.js';

/** An entry may set some of these, but one call that did could break or mislead the shared connection. */
const OF_THE_CONNECTION =
  /^(host|connection|te|trailer|proxy-.+|accept|content-(type|encoding)|last-event-id|mcp-(protocol-version|method|name|param-.*))$/i;

/** The headers of one call, by name in lower case, if it has any. Throws `INVALID_ARGUMENTS`. */
export function readCallHeaders(
  given: Readonly<Record<string, string>> | undefined,
): Record<string, string> | undefined {
  if (!given) return undefined;
  const headers = new Map<string, string>();
  for (const [name, text] of Object.entries(given)) {
    const [key, value] = [name.toLowerCase(), text.trim()];
    const fault =
      headerNameFault(name, OF_THE_CONNECTION) ??
      headerValueFault(name, value) ??
      (headers.has(key) ? `The header ${name} is given twice. Remove one.` : undefined);
    if (fault) throw new ToolyardError('INVALID_ARGUMENTS', `The call was not sent. ${fault}`);
    headers.set(key, value);
  }
  return headers.size > 0 ? Object.fromEntries(headers) : undefined;
}
