import { createRequire } from 'node:module';
import { type Config, parseConfig } from '@toolyard/config';
import type { ExtensionConfig } from '@toolyard/core';
import type { Capabilities } from '../state/capabilities.js';
import type { Home } from '../wiring/homes.js';
import { PAGE_TOOLS } from './page-tools.js';
import { demoServerPath, examplePlugin, samplePath, shopServerPath } from './paths.js';
import { serveShop } from './serve-shop.js';

const PYTHON = `from collections import Counter


def word_counts(text: str, top: int = 5) -> dict[str, int]:
    """Counts the most frequent words of a text."""
    return dict(Counter(text.lower().split()).most_common(top))
`;

/**
 * Starts the local HTTP server, and gives a config with one extension of each type. That server
 * ends with the playground, so `standAlone` turns an entry for it into one that runs it on stdio.
 */
export async function sampleSetup(
  home: Home,
  capabilities: Capabilities,
  defer: (cleanup: () => unknown) => void,
): Promise<{ config: Config; standAlone(entry: ExtensionConfig): ExtensionConfig }> {
  const shop = await serveShop();
  defer(() => shop.close());
  await home.secrets.set('PLAYGROUND_SHOP_TOKEN', shop.token);
  const [hasUv, hasPython] = await Promise.all([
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
    },
    guards: { access: { tools: { ask: ['shop__refund_order'] } } },
    plugins: {
      paths: [...examples.map(examplePlugin), samplePath('plugins/text-summarize-1.0')],
      config: { 'text.summarize': { language: 'en' } },
    },
  });
  const standAlone = (entry: ExtensionConfig): ExtensionConfig => {
    const { uri, headers, ...fields } = entry;
    if (uri !== shop.url) return entry;
    return { ...fields, type: 'stdio', cmd: process.execPath, args: [shopServerPath()] };
  };
  return { config, standAlone };
}
