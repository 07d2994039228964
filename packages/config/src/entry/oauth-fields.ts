import type { ExtensionConfig } from '@toolyard/core';
import { findReferences } from '@toolyard/core/variables';
import { child, textOf } from '../syntax/tree.js';
import { Fields, wrong } from './fields.js';
import { redirectOf } from './oauth-redirect.js';
import { warnOfNestedKeys } from './unknown-keys.js';

/** The variable in which an entry keeps a client secret that its file spells out. */
const SECRET_NAME = 'OAUTH_CLIENT_SECRET';

/** Reads Toolyard's own OAuth fields, which win over the `oauth` or `auth` of other clients. */
export function oauthFields(outer: Fields, uri: string): Partial<ExtensionConfig> {
  const key = child(outer.entry, 'oauth')?.kind === 'map' ? 'oauth' : 'auth';
  const fields = outer.nested(key) ?? new Fields({ kind: 'map', entries: new Map() }, outer.scope);
  // A login starts only when the user asks for one, so switching OAuth on or off changes nothing.
  fields.all('enabled');
  for (const name of ['oauth', 'auth']) {
    if (/^(?:true|false|oauth|none)$/.test(textOf(child(outer.entry, name)) ?? '')) outer.all(name);
  }
  const theirs = {
    id: fields.text(['clientId', 'client_id', 'CLIENT_ID'], 'setting'),
    scopes: fields.list('scopes', 'scope'),
    issuer: fields.text(['issuer'], 'setting'),
    resource: fields.text(['resource'], 'setting'),
  };
  const id = outer.text(['client_id'], 'setting') ?? theirs.id;
  // Without a client id there is no use for a secret, which is then reported with the other keys.
  const secret = id === undefined ? {} : secretFields(fields);
  const secretKey = outer.text(['client_secret_key']);
  const redirect = redirectOf(fields, uri, theirs.id !== undefined);
  warnOfNestedKeys(fields, key);
  return {
    client_id: id,
    ...(secretKey === undefined ? secret : { client_secret_key: secretKey }),
    grant: outer.text(['grant']),
    private_key_key: outer.text(['private_key_key']),
    private_key_id: outer.text(['private_key_id'], 'setting'),
    private_key_algorithm: outer.text(['private_key_algorithm'], 'setting'),
    scopes: (outer.list('scopes') ?? theirs.scopes)?.flatMap((scope) => scope.match(/\S+/g) ?? []),
    redirect_uri: outer.text(['redirect_uri'], 'setting') ?? redirect,
    oauth_issuer: outer.text(['oauth_issuer'], 'setting') ?? theirs.issuer,
    oauth_resource: resourceOf(outer) ?? theirs.resource,
  };
}

function resourceOf(fields: Fields): string | false | undefined {
  const resource = fields.text(['oauth_resource'], 'setting');
  const field = fields.one('oauth_resource');
  if (field && /^true$/i.test(resource ?? '')) {
    throw wrong(field, 'the resource to send, or false for none. Remove it for the default');
  }
  return /^false$/i.test(resource ?? '') ? false : resource;
}

function secretFields(fields: Fields): Partial<ExtensionConfig> {
  const secret = fields.text(['clientSecret', 'client_secret', 'CLIENT_SECRET'], 'variable');
  if (secret === undefined) return {};
  const [reference] = findReferences(secret, 'explicit');
  return reference && secret === `\${env:${reference.name}}`
    ? { client_secret_key: reference.name }
    : { client_secret_key: SECRET_NAME, envs: { [SECRET_NAME]: secret } };
}
