import { createRequire } from 'node:module';
import { join } from 'node:path';
import { type Config, parseConfig } from '@toolyard/config';
import type { ExtensionConfig } from '@toolyard/core';
import type { Capabilities } from '../state/capabilities.js';
import type { Home } from '../wiring/homes.js';
import type { LockSource } from '../wiring/lock-source.js';
import { sampleLock } from './locked-sample.js';
import { PAGE_TOOLS } from './page-tools.js';
import { demoServerPath, examplePlugin, samplePath, shopServerPath } from './paths.js';
import { sandboxedSample, withoutSampleFiles } from './sandboxed-sample.js';
import { serveLibrary } from './serve-library.js';
import { serveRegistry } from './serve-registry.js';
import { serveShop } from './serve-shop.js';

const PYTHON = `from collections import Counter


def word_counts(text: str, top: int = 5) -> dict[str, int]:
    """Counts the most frequent words of a text."""
    return dict(Counter(text.lower().split()).most_common(top))
`;

/** The samples' config, and what else it takes to run and export it. */
export interface Samples {
  config: Config;
  lock: LockSource;
  /** Gives an entry in a form that outlasts the playground's servers and files, if there is one. */
  standAlone(entry: ExtensionConfig): ExtensionConfig | undefined;
}

/** Starts the local HTTP servers, and gives a config with one extension of each type. */
export async function sampleSetup(
  home: Home,
  capabilities: Capabilities,
  defer: (cleanup: () => unknown) => void,
): Promise<Samples> {
  const shop = await serveShop();
  defer(() => shop.close());
  await home.secrets.set('PLAYGROUND_SHOP_TOKEN', shop.token);
  const library = await serveLibrary();
  defer(() => library.close());
  await home.secrets.set('PLAYGROUND_LIBRARY_KEY', library.key);
  const registry = await serveRegistry();
  defer(() => registry.close());
  const locked = sampleLock(registry, home.baseFolder);
  defer(() => locked.close());
  const files = join(home.baseFolder, 'files');
  const [sandboxed, hasUv, hasPython] = await Promise.all([
    sandboxedSample(files),
    capabilities.hasProgram('uvx'),
    capabilities.hasProgram('python3'),
  ]);
  const everything = '@modelcontextprotocol/server-everything/dist/index.js';
  const examples = ['text-summarize', 'text-digest', ...(hasPython ? ['stats-describe'] : [])];

  const config = parseConfig({
    extensions: {
      everything: {
        type: 'stdio',
        description: 'The official test server: progress, images, elicitation, resources, prompts',
        cmd: process.execPath,
        args: [createRequire(import.meta.url).resolve(everything)],
        // It downloads a file.
        excluded_tools: ['gzip-file-as-resource'],
      },
      shop: {
        type: 'streamable_http',
        description: 'Sample customers and orders, served on this machine',
        uri: shop.url,
        headers: { Authorization: 'Bearer ${env:PLAYGROUND_SHOP_TOKEN}' },
      },
      library: {
        type: 'openapi',
        description: 'A plain HTTP API with an OpenAPI description, served on this machine',
        spec: samplePath('library.yaml'),
        uri: library.url,
        credentials: { key: '${env:PLAYGROUND_LIBRARY_KEY}' },
      },
      memory: { type: 'builtin', description: 'Remembers notes until the playground stops' },
      todo: { type: 'platform', description: 'A to-do list for each conversation' },
      page: { type: 'frontend', description: 'Tools that this page answers', tools: PAGE_TOOLS },
      python: {
        type: 'inline_python',
        description: 'A Python function, run through uv',
        enabled: hasUv,
        // The first list waits for it, and with no network uv's retries take several seconds.
        envs: { UV_HTTP_RETRIES: '0' },
        code: PYTHON,
      },
      account: {
        type: 'stdio',
        description: 'Act as a caller to start a process of its own',
        cmd: process.execPath,
        args: [demoServerPath()],
        per: 'caller',
        envs: { PLAYGROUND_DEMO_KEY: '${caller:ACCOUNT_KEY}' },
        available_tools: ['whoami'],
      },
      locked: { ...locked.entry, description: 'An npx server from a registry on this machine' },
      sandboxed: { ...sandboxed, description: 'Try to read files inside and outside its sandbox' },
    },
    guards: { access: { tools: { ask: ['shop__refund_order'] } } },
    plugins: {
      paths: [...examples.map(examplePlugin), samplePath('plugins/text-summarize-1.0')],
      config: { 'text.summarize': { language: 'en' } },
    },
  });
  const standAlone: Samples['standAlone'] = (entry) => {
    // Anybody could publish a package of that name, and npx would run it.
    if (locked.isFor(entry)) return undefined;
    const { uri, headers, ...fields } = entry;
    // Its server ends with the playground.
    if (uri === library.url) return undefined;
    if (uri !== shop.url) return withoutSampleFiles(entry, files);
    return { ...fields, type: 'stdio', cmd: process.execPath, args: [shopServerPath()] };
  };
  return { config, lock: locked.source, standAlone };
}
