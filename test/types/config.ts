// Configs and sections that the compiler takes, and mistakes that it catches. It is never run.
import type { Transport } from '@toolyard/core';
import { gatewayFromConfig } from '@toolyard/gateway';
import { accessControlFromConfig } from '@toolyard/guard-access';
import { envBlocklistFromConfig } from '@toolyard/guard-env';
import { malwareCheckFromConfig } from '@toolyard/guard-malware';
import { modelFromConfig } from '@toolyard/models';
import { loadPlugins } from '@toolyard/plugins';
import { createPolicy } from '@toolyard/policy';
import { searchFromConfig } from '@toolyard/search';
import { createToolyard, defineConfig, defineEntry } from 'toolyard';

declare const websocket: Transport<unknown, { address: string }>;

const config = defineConfig({
  version: 1,
  extensions: {
    files: { cmd: 'npx', args: ['-y', 'server', 8080], available_tools: ['read'] },
    issues: { type: 'streamable_http', uri: 'https://a.example', headers: { Team: 'a' } },
    pets: { type: 'openapi', spec: './pets.yaml', credentials: { key: '${env:KEY}' } },
    feed: { type: 'legacy_sse', uri: 'https://a.example/sse', scopes: ['read'] },
    either: { uri: 'https://a.example', sse_fallback: true },
    sums: { code: 'def add(a: int): ...', dependencies: ['httpx'] },
    developer: { type: 'builtin', lazy: true },
    todo: { type: 'platform', name: 'Todo' },
    page: { type: 'frontend', tools: [{ name: 'click', inputSchema: { type: 'object' } }] },
    chat: defineEntry(websocket, { address: 'ws://a' }),
  },
  search_paths: ['~/bin'],
  container: { image: 'node:22', mounts: ['.:/work'] },
  transports: ['./websocket', { package: './tcp', options: { port: 1 } }],
  store: { redis: 'redis://127.0.0.1' },
  guards: { env: { strict: true }, malware: false, access: { pin: 'strict' } },
  policy: { retry: true, circuit_breaker: { failures: 3 }, quotas: [{ rate: 5 }] },
  plugins: { paths: './plugins' },
  gateway: { local: { caller: 'me' } },
  search: { semantic: true },
  model: { base_url: 'http://127.0.0.1', name: 'small' },
  telemetry: { traces: true },
});
createToolyard({ config });
defineConfig({
  extensions: [{ name: 'a', cmd: 'npx' }, defineEntry(websocket, { name: 'b', address: 'ws://a' })],
});

// @ts-expect-error There is no such section.
defineConfig({ extensoins: 3 });
// @ts-expect-error There is no such type.
defineConfig({ extensions: { a: { type: 'stdoi', cmd: 'npx' } } });
// @ts-expect-error `cmd` is text.
defineConfig({ extensions: { a: { type: 'stdio', cmd: 42 } } });
// @ts-expect-error It is, also where the type is left out.
defineConfig({ extensions: [{ name: 'a', cmd: 42 }] });
// @ts-expect-error `cmd` is required.
defineConfig({ extensions: { a: { type: 'stdio' } } });
// @ts-expect-error There is no such field.
defineConfig({ extensions: { a: { cmd: 'npx', agrs: [] } } });
// @ts-expect-error The field is another type's.
defineConfig({ extensions: { a: { type: 'stdio', cmd: 'npx', headers: {} } } });
// @ts-expect-error A builtin has no command.
defineConfig({ extensions: { a: { type: 'builtin', cmd: 'npx' } } });
// @ts-expect-error In a list, an entry needs a name.
defineConfig({ extensions: [{ cmd: 'npx' }] });
// @ts-expect-error A third party's entry comes from `defineEntry`.
defineConfig({ extensions: { a: { type: 'websocket', address: 'ws://a' } } });
// @ts-expect-error Its fields are checked there.
defineConfig({ extensions: { a: defineEntry(websocket, { address: 7 }) } });

// Each section has a mistake of its own, since a schema whose input is `unknown` would catch none.
// @ts-expect-error
defineConfig({ search_paths: [1] });
// @ts-expect-error
defineConfig({ container: { imgae: 'node' } });
// @ts-expect-error
defineConfig({ transports: [{ pakcage: './tcp' }] });
// @ts-expect-error
defineConfig({ store: { redis: 6379 } });
// @ts-expect-error
defineConfig({ guards: { malwar: false } });
// @ts-expect-error
defineConfig({ guards: { env: { strict: 'yes' } } });
// @ts-expect-error
defineConfig({ guards: { malware: { fail_close: true } } });
// @ts-expect-error
defineConfig({ guards: { access: { pin: 'always' } } });
// @ts-expect-error
defineConfig({ policy: { retry: { retires: 3 } } });
// @ts-expect-error
defineConfig({ plugins: { path: './plugins' } });
// @ts-expect-error
defineConfig({ gateway: { tokns: [] } });
// @ts-expect-error
defineConfig({ search: { semantic: 'yes' } });
// @ts-expect-error
defineConfig({ model: { base_url: 'http://127.0.0.1', nmae: 'small' } });
// @ts-expect-error
defineConfig({ telemetry: { tarces: true } });

// @ts-expect-error
createPolicy({ retyr: 1 });
// @ts-expect-error
createPolicy({ validation: true, retry: { retires: 3 } });
// @ts-expect-error
createPolicy({ retry: { retries: 'three' } });
// @ts-expect-error
createPolicy({ circuit_breaker: { per: 'planet' } });
// @ts-expect-error
createPolicy({ quotas: [{ rate: 5, widnow: 60 }] });
// @ts-expect-error
gatewayFromConfig({ tokns: [] });
// @ts-expect-error
accessControlFromConfig({ roles: { reader: { alow: ['files'] } } });
// @ts-expect-error
envBlocklistFromConfig({ stirct: true });
// @ts-expect-error
malwareCheckFromConfig({ failClosed: true });
// @ts-expect-error
modelFromConfig({ baseUrl: 'http://127.0.0.1', name: 'small' });
// @ts-expect-error
searchFromConfig({ semantik: true });
// @ts-expect-error
loadPlugins({ path: './plugins' });
