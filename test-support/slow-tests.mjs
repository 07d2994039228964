// The test files that are not among the quick ones. A new file is a quick one unless it is listed here.

const NEED_DOCKER_A_BROWSER_OR_A_REGISTRY = [
  'apps/playground/test/*.test.ts',
  'examples/multi-user/test/*.test.ts',
  'packages/launcher-docker/src/{docker-launcher,extension-types}.test.ts',
  'packages/launcher-sandbox/src/network/open-network.test.ts',
  'packages/mcp/src/login/real-provider.test.ts',
  'packages/plugins/src/run/launch-spec.test.ts',
  'packages/toolyard/src/create-toolyard.test.ts',
  'packages/toolyard/test/locked-real-servers.test.ts',
  'packages/toolyard/test/serve.test.ts',
  'packages/transport-frontend/src/browser.test.ts',
  'packages/transport-http/src/streamable-http.test.ts',
  'packages/transport-inline-python/src/{contract,inline-python}.test.ts',
  'packages/transport-sse/src/real-servers.test.ts',
  'packages/transport-stdio/src/real-servers.test.ts',
  'test/outside-workspace/**/*.test.ts',
];

// These take about two seconds or more, or start many processes. All of core's tests stay in.
const TAKE_LONG = [
  'packages/*/src/conformance.test.ts',
  'apps/bench/src/{main,trial/callers}.test.ts',
  'apps/playground/src/server/export/exporter.test.ts',
  'packages/code-mode/src/{adapters,limits}.test.ts',
  'apps/soak/**/*.test.ts',
  'packages/launcher-sandbox/src/{layout,sandbox-launcher,users}.test.ts',
  'packages/extensions/src/{developer/shell,instances,memory/memory}.test.ts',
  'packages/gateway/src/{caller-limit,http/serve-http,login-requests/login-requests}.test.ts',
  'packages/gateway/src/{logins/login-pages,oidc/resource-server,oidc/sessions}.test.ts',
  'packages/gateway/src/{output/stalled-clients,own-instances,pass-through}.test.ts',
  'packages/gateway/src/repair/sloppy-servers.test.ts',
  'packages/gateway/src/tasks/real-tasks.test.ts',
  'packages/lock/src/{resolve/resolve-tree,update/update-lock}.test.ts',
  'packages/guard-malware/src/{both-guards,command/find-packages}.test.ts',
  'packages/lock/src/install/{npm,pypi}-start.test.ts',
  'packages/mcp/src/{http/oauth/discovery,http/oauth/token-request,http/oauth/web-login}.test.ts',
  'packages/mcp/src/{login/login,node/connect-process}.test.ts',
  'packages/plugins/src/{discovery/discovery,run/fairness,run/isolation}.test.ts',
  'packages/plugins/src/{run/process-input,versions/versions}.test.ts',
  'packages/policy/src/{quota/quotas,recovery/retry,replicas,rollout/rollouts}.test.ts',
  'packages/policy/src/validation/validation.test.ts',
  'packages/sdk/src/{http/http-client,node/files/halted-writers,node/host/host-launcher}.test.ts',
  'packages/sdk/src/{schema/bounded-check,testing/test-transport}.test.ts',
  'packages/sdk/src/testing/connectionless.test.ts',
  'packages/search/src/transformers/transformers-embedder.test.ts',
  'packages/store-redis/src/{managed-redis,redis-store,shared-logins,shared-secrets}.test.ts',
  'packages/toolyard/src/{cli/main,commands/rollout,plugin-registry}.test.ts',
  'packages/toolyard/src/{sections/reload-plugins,sections/reload-policy}.test.ts',
  'packages/toolyard/src/sections/reload-sections.test.ts',
  'packages/toolyard/test/**/*.test.ts',
  'packages/transport-builtin/src/builtin.test.ts',
  'packages/transport-http/src/{client-credentials,load-balancer,pipe/http-pipe}.test.ts',
  'packages/transport-http/src/sse-fallback.test.ts',
  'packages/transport-sse/src/{legacy-sse,own-headers,sessions}.test.ts',
  'packages/transport-stdio/src/{calling,contract,instances,starting,stopping}.test.ts',
  'test/tool-types/*.test.ts',
  'test/{circles,compatibility,demo}.test.ts',
];

export const LONG_TESTS = [...NEED_DOCKER_A_BROWSER_OR_A_REGISTRY, ...TAKE_LONG];

/** Each gets a process of its own: it replaces a module, weighs the heap, or fakes the timers that undici keeps for the whole process. */
export const ISOLATED_TESTS = [
  'packages/guard-malware/src/malware-check.test.ts',
  'packages/launcher-docker/src/{answer-in-time,podman}.test.ts',
  'packages/mcp/src/http/exchange/traffic.test.ts',
  'packages/plugins/src/run/url-channel.test.ts',
  'packages/sdk/src/http/undici-client.test.ts',
  'packages/toolyard/test/daemon-recovery.test.ts',
  'packages/transport-stdio/src/stalling.test.ts',
  'test/argument-checks.test.ts',
];
