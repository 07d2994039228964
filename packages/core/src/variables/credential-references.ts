import type { JsonObject } from '../contract/tool.js';
import { isPlainObject } from '../json-object.js';
import { ToolyardError } from '../toolyard-error.js';
import { findReferences, type VariableReference } from './references.js';

/** Free text, in which nothing is replaced. */
const PROSE = ['name', 'description', 'code', 'instructions', 'tools'];

/** Each `${caller:NAME}` of a config, with the field in which it stands. */
export function credentialReferences(
  config: JsonObject,
): (VariableReference & { field: string })[] {
  return Object.entries(config).flatMap(([field, value]) =>
    textsIn(PROSE.includes(field) ? [] : value)
      .filter((text) => text.includes('{caller:'))
      .flatMap((text) => findReferences(text, 'explicit'))
      .filter(({ source }) => source === 'caller')
      .map((reference) => ({ ...reference, field })),
  );
}

/** Why an entry may not hold these references, with the fix, if it may not. */
export function misplacedCredential(
  references: readonly (VariableReference & { field: string })[],
  { per, cmd, args, envs, sandbox }: JsonObject,
): string | undefined {
  const exposed = references.find(({ field }) =>
    ['cmd', 'args', 'container', 'sandbox'].includes(field),
  );
  // A default may be a secret.
  const shown = ({ name }: VariableReference) => `\${caller:${name}}`;
  if (exposed)
    return `${shown(exposed)} stands in "${exposed.field}", which other processes can see. Pass it in "envs".`;
  const passedOn = textsIn([cmd, args])
    .flatMap((text) => findReferences(text, 'explicit'))
    .concat(textsIn(sandbox).flatMap((text) => findReferences(text, 'all')))
    .find(({ name }) => isPlainObject(envs) && credentialReferences({ envs: envs[name] ?? '' })[0]);
  if (passedOn)
    return `\${env:${passedOn.name}} would put a caller's credential on the command line, which other processes can see. Have the server read ${passedOn.name} from its environment.`;
  if (!references[0] || per !== 'tenant') return undefined;
  return `with "per: tenant", a whole tenant would use one caller's ${shown(references[0])}. Use "per: caller".`;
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
