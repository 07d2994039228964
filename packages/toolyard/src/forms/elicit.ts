import { type ElicitationRequest, isJsonObject, type JsonObject } from '@toolyard/core';
import { oneLine, printable } from '../cli/output.js';
import type { Dialogue } from './dialogue.js';
import { fillForm } from './fill-form.js';

/** Puts a server's question to the person, and gives MCP's answer to it. */
export async function elicit(
  { mode = 'form', message, requestedSchema, url }: ElicitationRequest,
  extension: string,
  dialogue: Dialogue,
): Promise<JsonObject> {
  // The bar keeps a server's lines from passing for Toolyard's own.
  const quoted = printable(String(message ?? ''))
    .trim()
    .replace(/^/gm, '│ ');
  dialogue.say(`"${oneLine(extension)}" asks:\n${quoted}`);
  if (mode === 'form')
    return fillForm(isJsonObject(requestedSchema) ? requestedSchema : {}, dialogue);
  const address = mode === 'url' && URL.canParse(String(url)) ? new URL(String(url)) : undefined;
  if (!address || !/^https?:$/.test(address.protocol)) {
    dialogue.say('That came with neither a form nor an http or https address, and was declined.');
    return { action: 'decline' };
  }
  // Parsing spells a look-alike host in Punycode, and shows a host that stands before an @ to be none.
  dialogue.say(`It wants you to visit ${address.host}, at this address:\n\n  ${address.href}\n`);
  return { action: await dialogue.choose('If you trust it, open it in a browser. Done?') };
}
