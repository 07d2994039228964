import { ToolyardError } from '@toolyard/core';
import { Redactor } from '@toolyard/core/secrets';
import { expandVariables, type VariableSources } from '@toolyard/core/variables';
import type { Section } from '../host/section.js';
import { Registry } from './registry.js';

/** Makes the registry of one entry of the section, with its variables expanded. */
export async function openRegistry(
  given: Section['registry'][number],
  variables: VariableSources,
  signal: AbortSignal,
): Promise<Registry> {
  const field = '`plugins.registry`';
  const redactor = new Redactor();
  const expand = (text: string) => expandVariables(text, field, { ...variables, redactor });
  const refuse = (why: string) => new ToolyardError('CONFIG_INVALID', `${field} ${why}.`);
  const url = URL.parse(await expand(given.url));
  if (!url || !/^https?:$/.test(url.protocol)) throw refuse('must be an http or https URL');
  const headers: Record<string, string> = {};
  for (const [name, text] of Object.entries(given.headers)) {
    const value = (await expand(text)).trim();
    if (/[^\t -~\x80-\xff]/.test(value))
      throw refuse(`has a header ${name} that is not one line of Latin-1`);
    headers[name] = value;
  }
  return new Registry(url, headers, signal, variables.environment, redactor);
}
