import type { JsonObject } from '../contract/tool.js';
import { canonicalText, isPlainObject } from '../json-object.js';
import { ToolyardError } from '../toolyard-error.js';
import { findReferences, type Reference } from '../variables/references.js';

/** Free text, in which nothing is replaced. */
const PROSE = ['name', 'description', 'code', 'instructions', 'tools'];

/** Each `${caller:NAME}` of a config, with the field in which it stands. */
export function credentialReferences(config: JsonObject): (Reference & { field: string })[] {
  if (!canonicalText(config).includes('{caller:')) return [];
  return Object.entries(config).flatMap(([field, value]) =>
    textsIn(PROSE.includes(field) ? [] : value)
      .flatMap((text) => findReferences(text, 'explicit'))
      .filter(({ source }) => source === 'caller')
      .map((reference) => ({ ...reference, field })),
  );
}

/** `fix` tells whoever reads it how to give them. */
export function missingCredentials(extension: string, missing: string[], fix = ''): ToolyardError {
  const message = `Extension "${extension}" needs the caller's own ${missing.join(' and ')}.${fix}`;
  return new ToolyardError('AUTH_REQUIRED', message, { extension, details: { missing } });
}

function textsIn(value: unknown): string[] {
  if (typeof value === 'string') return [value];
  return Array.isArray(value) || isPlainObject(value) ? Object.values(value).flatMap(textsIn) : [];
}
