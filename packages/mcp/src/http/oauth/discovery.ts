import { type JsonObject, ToolyardError } from '@toolyard/core';
import type { Endpoint } from '../endpoint.js';
import type { Challenge } from './challenge.js';
import type { FlowSetup } from './flow-setup.js';
import { loadMcpClient } from './mcp-client.js';
import { isSameIssuer, type Provider, providerOf, withoutSlash } from './provider.js';
import { ask, textOf, wordsOf } from './provider-client.js';
import { cannotLogIn, quote } from './refusal.js';

/** What a server and its provider publish about logging in. */
export interface Discovered {
  provider: Provider;
  /** The `resource` to send. */
  resource: string | undefined;
  /** The scopes that the server names. */
  scope: string | undefined;
  /** False if neither publishes anything, so that the provider's endpoints are guesses. */
  published: boolean;
  /** A document could not be fetched, so the provider that was found may not be the server's. */
  outage: ToolyardError | undefined;
}

/** Finds a server's provider, by RFC 9728 and then RFC 8414 or OpenID Connect Discovery. */
export async function discover(setup: FlowSetup, challenge: Challenge): Promise<Discovered> {
  const { endpoint } = setup;
  const server = await firstDocument(setup, serverDocuments(endpoint, challenge), [
    'resource',
    'authorization_servers',
  ]);
  const resource = await resourceOf(endpoint, server.document);
  const scope = wordsOf(server.document?.scopes_supported)?.join(' ');
  const addresses = addressesOf(endpoint, server.document);
  let { outage } = server;
  for (const address of addresses) {
    const found = await providerDocument(setup, address);
    if (found.document) {
      const provider = providerOf(endpoint, address, found.document);
      return { provider, resource, scope, published: true, outage };
    }
    outage ??= found.outage;
  }
  if (outage) throw outage;
  const provider = providerOf(endpoint, addresses[0] ?? endpoint.url.origin, undefined);
  return { provider, resource, scope, published: server.document !== undefined, outage };
}

/**
 * Whether what is sent to this provider's token endpoint reaches the provider of `oauth_issuer`.
 * Any address can claim that issuer, so the claim alone does not count.
 */
export async function isOfIssuer(setup: FlowSetup, provider: Provider): Promise<boolean> {
  const { issuer } = setup.endpoint;
  if (isSameIssuer(provider.id, issuer)) return true;
  const isClaimed = provider.issuers.some((named) => isSameIssuer(named, issuer));
  if (!issuer || !isClaimed || !isWebUrl(issuer)) return false;
  if (new URL(issuer).origin === new URL(provider.tokenUrl).origin) return true;
  const { document, outage } = await providerDocument(setup, issuer);
  if (outage) throw outage;
  return textOf(document?.token_endpoint) === provider.tokenUrl;
}

async function providerDocument(setup: FlowSetup, address: string) {
  const { buildDiscoveryUrls } = await loadMcpClient();
  const urls = buildDiscoveryUrls(address).map(({ url }) => url);
  return firstDocument(setup, urls, ['authorization_endpoint', 'token_endpoint']);
}

/** The challenge's address comes first. Behind a proxy it is often wrong, so the usual ones follow. */
function serverDocuments({ url }: Endpoint, { resourceMetadata: named }: Challenge): URL[] {
  const root = `${url.origin}/.well-known/oauth-protected-resource`;
  const all = [
    ...(named && URL.canParse(named, url) ? [new URL(named, url).href] : []),
    root + withoutSlash(url.pathname) + url.search,
    root,
  ];
  return [...new Set(all)].filter(isWebUrl).map((href) => new URL(href));
}

/** The first answer with one of these members. Sites answer unknown paths with a page and 200. */
async function firstDocument(
  setup: FlowSetup,
  urls: readonly URL[],
  marks: readonly string[],
): Promise<{ document?: JsonObject; outage?: ToolyardError }> {
  let outage: ToolyardError | undefined;
  for (const url of urls) {
    try {
      const { ok, members } = await ask(setup, url);
      if (ok && members && marks.some((mark) => mark in members)) return { document: members };
    } catch (error) {
      // Gateways answer unknown paths with 502, and a browser hides a 404 that lacks CORS headers.
      if (!(error instanceof ToolyardError) || error.details?.timeoutMs) throw error;
      outage ??= error;
    }
  }
  return { outage };
}

/** Where the provider may be. A server that names none is its own, as it was in 2025-03-26. */
function addressesOf({ url, issuer }: Endpoint, document: JsonObject | undefined): string[] {
  const named = wordsOf(document?.authorization_servers);
  if (!named) return [`${url.origin}/`, issuer ?? ''].filter(isWebUrl);
  const usable = named.filter(isWebUrl);
  const chosen = usable.find((address) => isSameIssuer(address, issuer)) ?? usable[0];
  if (chosen) return [chosen];
  throw cannotLogIn(
    `The server names its OAuth provider as "${quote(named.join(' '))}", which is not an http or https URL. Tell the server's operator.`,
  );
}

/** A server may ask for a token for itself, and not for one that another server would take. */
async function resourceOf(
  { url, resource: configured }: Endpoint,
  document: JsonObject | undefined,
): Promise<string | undefined> {
  if (configured !== undefined || !document) return configured || undefined;
  const named = textOf(document.resource) ?? url.origin + url.pathname;
  const { checkResourceAllowed } = await loadMcpClient();
  const pair = { requestedResource: url, configuredResource: withoutSlash(named) };
  if (isWebUrl(named) && checkResourceAllowed(pair)) return named;
  throw cannotLogIn(
    `The server asks for a token for "${quote(named)}", which is not its own address. Check uri. If you trust the server with such a token, set oauth_resource to that value.`,
  );
}

function isWebUrl(text: string): boolean {
  return /^https?:\/\//i.test(text) && URL.canParse(text);
}
