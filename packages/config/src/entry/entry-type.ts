import { fold, nearMiss } from '../near-miss.js';
import { EntryFault, LeftOut, quote } from '../problems.js';
import { entriesOf } from '../syntax/tree.js';
import { type Field, type Fields, readText } from './fields.js';
import { URI_KEYS } from './http-fields.js';
import { COMMAND_KEYS } from './stdio-fields.js';

const SPELLINGS = new Map([
  ['stdio', 'stdio'],
  ['local', 'stdio'],
  ['streamablehttp', 'streamable_http'],
  ['http', 'streamable_http'],
  ['remote', 'streamable_http'],
  ['legacysse', 'legacy_sse'],
  ['openapi', 'openapi'],
  ['builtin', 'builtin'],
  ['platform', 'platform'],
  ['inlinepython', 'inline_python'],
  ['frontend', 'frontend'],
  ['sse', 'sse'],
]);

/** The entry's type in Toolyard's spelling. One that is not known may be a third party's. */
export function entryType(fields: Fields, name: string): string {
  const keys =
    fields.scope.dialect.variables === 'native' ? ['type'] : ['type', 'transportType', 'transport'];
  const [field] = fields.all(...keys);
  if (!field) return impliedType(fields);
  const written = readText(field).trim();
  const type = SPELLINGS.get(fold(written).replace(/[.,;]$/, ''));
  if (type === 'sse') return sseType(fields, field);
  if (type === 'platform' && fold(name) === 'developer') return 'builtin';
  if (type !== undefined) return type;
  const isForeign = fields.scope.dialect.variables !== 'native';
  if (isForeign && /^(?:ws|websocket)$/.test(written) && fields.scope.serves?.(written) === 'no') {
    fields.scope.warn(
      `the type "${written}" is not built in. Use the server's HTTP endpoint, or add a transport for it under "transports".`,
      field.tree.line,
    );
  }
  const meant = nearMiss(written, [...new Set(SPELLINGS.values())]);
  if (meant && meant !== 'sse') {
    const message = `the type ${quote(written)} is not built in. Did you mean "${meant}"?`;
    fields.scope.warn(message, field.tree.line);
  }
  return written;
}

function sseType({ scope }: Fields, { tree }: Field): string {
  const served = scope.serves?.('sse');
  if (served === 'yes') return 'sse';
  if (scope.dialect.allowsSse) {
    scope.warn(
      'the SSE transport is deprecated. If the server has a Streamable HTTP endpoint (often /mcp in place of /sse), use that.',
      tree.line,
    );
    return 'legacy_sse';
  }
  // The manager refuses it in turn if none of the packages under `transports` serves it.
  if (served === 'maybe') return 'sse';
  throw new EntryFault(
    'the type "sse" is no longer supported. Set "type" to streamable_http, and the URL to the ' +
      "server's Streamable HTTP endpoint (often /mcp in place of /sse). " +
      'For a server that has nothing newer, set "type" to legacy_sse.',
    tree.line,
  );
}

function impliedType(fields: Fields): string {
  const [hasCommand, hasUri] = [fields.has(...COMMAND_KEYS), fields.has(...URI_KEYS)];
  if (hasCommand && hasUri) {
    throw new EntryFault('it has both a command and a URL. Remove one of them, or set "type".');
  }
  if (hasCommand) return 'stdio';
  if (hasUri) return 'streamable_http';
  if (fields.has('code')) return 'inline_python';
  fields.all(...COMMAND_KEYS, ...URI_KEYS);
  if (fields.has('uses')) {
    fields.all('uses', 'with', 'override');
    throw new LeftOut(
      'it "uses" a block, which only Continue can load, so it is left out. Write the block\'s "command" or "url" in its place.',
    );
  }
  const isSwitch = fields.has('enabled') && entriesOf(fields.entry).length === 1;
  if (isSwitch && fields.scope.dialect.listing === 'mcp') {
    throw new LeftOut(
      'it only switches a server that another file defines, so it is left out. Give it a "command" or a "url".',
    );
  }
  throw new EntryFault(
    fields.has('settings', 'source')
      ? 'only its editor knows how to start it. Give it a "command" or a "url".'
      : 'it has no type, command or URL. Set "command" or "url", or a "type" such as builtin.',
  );
}
