// `npm run test:quick`: every test but those listed here, so a new test is in it by default.
import { configDefaults, mergeConfig } from 'vitest/config';
import everything from './vitest.config.mjs';

const NEED_DOCKER_A_BROWSER_OR_A_REGISTRY = [
  'apps/playground/test/*',
  'examples/multi-user/test/*',
  'packages/launcher-docker/src/{docker-launcher,extension-types}.test.ts',
  'packages/mcp/src/login/real-provider.test.ts',
  'packages/plugins/src/run/launch-spec.test.ts',
  'packages/toolyard/src/create-toolyard.test.ts',
  'packages/toolyard/test/serve.test.ts',
  'packages/transport-frontend/src/browser.test.ts',
  'packages/transport-http/src/streamable-http.test.ts',
  'packages/transport-inline-python/src/{contract,inline-python}.test.ts',
  'packages/transport-sse/src/real-servers.test.ts',
  'packages/transport-stdio/src/real-servers.test.ts',
  'test/outside-workspace/**',
];

// These take about five seconds or more, or start many processes.
const SLOW = [
  '**/conformance.test.ts',
  'apps/bench/src/main.test.ts',
  'apps/bench/src/trial/callers.test.ts',
  'apps/soak/**',
  'packages/extensions/src/developer/shell.test.ts',
  'packages/gateway/src/{oidc/sessions,logins/login-pages}.test.ts',
  'packages/gateway/src/{pass-through,caller-limit,output/stalled-clients,repair/sloppy-servers}.test.ts',
  'packages/mcp/src/http/oauth/web-login.test.ts',
  'packages/gateway/src/{own-instances,login-requests/login-requests}.test.ts',
  'packages/policy/src/rollout/rollouts.test.ts',
  'packages/plugins/src/run/{fairness,process-input}.test.ts',
  'packages/sdk/src/{node/files/halted-writers,schema/bounded-check}.test.ts',
  'packages/plugins/src/run/isolation.test.ts',
  'packages/sdk/src/node/host/host-launcher.test.ts',
  'packages/search/src/transformers/transformers-embedder.test.ts',
  'packages/store-redis/src/{managed-redis,shared-logins,shared-secrets}.test.ts',
  'packages/toolyard/src/cli/main.test.ts',
  'packages/toolyard/test/**',
  'packages/transport-http/src/pipe/http-pipe.test.ts',
  'packages/transport-stdio/src/{calling,instances,stalling,starting,stopping}.test.ts',
  'test/{compatibility,demo}.test.ts',
];

export default mergeConfig(everything, {
  test: { exclude: [...configDefaults.exclude, ...NEED_DOCKER_A_BROWSER_OR_A_REGISTRY, ...SLOW] },
});
