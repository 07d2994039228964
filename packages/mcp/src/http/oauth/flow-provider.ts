import type { OAuthClientProvider, OAuthDiscoveryState } from '@modelcontextprotocol/client';
import type { ConnectContext } from '@toolyard/core';
import type { Login } from './login-records.js';

/** What one run of the MCP client's OAuth flow starts from, and changes as it goes. */
export interface Flow extends Pick<Login, 'client' | 'tokens'> {
  /** Whether a client may be registered when there is none for this provider. */
  mayRegister: boolean;
  redirectUrl: string;
  clientMetadataUrl?: string;
  state?: string;
  authorizationUrl?: URL;
  discovery?: OAuthDiscoveryState;
  /** What the provider has said that it no longer knows. */
  rejected?: 'client' | 'tokens';
}

/** Keeps a flow in memory, so that one which fails half way changes nothing that is saved. */
export function flowProvider(flow: Flow, context: ConnectContext): OAuthClientProvider {
  let verifier = '';
  // The client's warnings quote whole responses of the provider, and would go to the console.
  const quiet = () => undefined;
  return {
    redirectUrl: flow.redirectUrl,
    clientMetadataUrl: flow.clientMetadataUrl,
    clientMetadata: {
      client_name: 'Toolyard',
      redirect_uris: [flow.redirectUrl],
      grant_types: ['authorization_code', 'refresh_token'],
      response_types: ['code'],
      get token_endpoint_auth_method() {
        const metadata = flow.discovery?.authorizationServerMetadata;
        const methods = metadata?.token_endpoint_auth_methods_supported ?? ['none'];
        return ['none', 'client_secret_basic', 'client_secret_post'].find((method) =>
          methods.includes(method),
        );
      },
    },
    sdkLogger: { debug: quiet, warn: quiet },
    state() {
      flow.state = crypto.randomUUID();
      return flow.state;
    },
    clientInformation(provider) {
      // A configured client belongs to the first provider that it meets.
      if (flow.client) flow.client.issuer ??= provider?.issuer;
      return flow.client;
    },
    ...(flow.mayRegister && {
      saveClientInformation(client) {
        if (client.client_secret) context.conceal(client.client_secret);
        flow.client = { ...client };
      },
    }),
    tokens: () => flow.tokens,
    saveTokens(tokens) {
      flow.tokens = tokens;
    },
    redirectToAuthorization(url) {
      flow.authorizationUrl = url;
    },
    saveCodeVerifier(value) {
      context.conceal(value);
      verifier = value;
    },
    codeVerifier: () => verifier,
    discoveryState: () => flow.discovery,
    saveDiscoveryState(discovery) {
      flow.discovery = discovery;
    },
    invalidateCredentials(what) {
      if (what === 'client' || what === 'tokens') flow.rejected ??= what;
      if (what === 'tokens') flow.tokens = undefined;
    },
  };
}
