import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { loadConfig } from '@toolyard/config';
import { ExtensionManager, memorySecretStore } from '@toolyard/core';
import { onTestFinished } from 'vitest';
import * as z from 'zod';
import { scratchFolder } from '../../../test-support/scratch.js';
import { Exporter } from '../src/server/export/exporter.js';
import { Masker } from '../src/server/secrets/masker.js';
import { Entries } from '../src/server/state/entries.js';

/**
 * Starts a config file on transports that start nothing, and note what the real ones would be given.
 * An entry whose command is `fail` does not start, and one with the argument `wait` waits for `proceed`.
 */
export async function runFile(file: string, secrets = memorySecretStore()) {
  const started = {};
  let proceed: (value?: unknown) => void;
  const gate = new Promise((resolve) => {
    proceed = resolve;
  });
  const transportOf = (type: string) => ({
    apiVersion: 1,
    type,
    config: z.looseObject({}),
    async connect({ name, envs, enabled, ...config }, context) {
      if (config.args?.includes('wait')) await gate;
      if (config.cmd === 'fail') throw new Error('It fails.');
      const word = (text) => context.expand(text, { explicit: true });
      const headers = Object.entries(config.headers ?? {});
      started[name] = {
        ...config,
        env: context.env,
        cmd: word(config.cmd ?? ''),
        args: config.args?.map(word),
        uri: context.expand(config.uri ?? ''),
        headers: Object.fromEntries(headers.map(([key, text]) => [key, context.expand(text)])),
      };
      return { listTools: async () => [], callTool: async () => ({}), close: async () => {} };
    },
  });
  const transports = ['stdio', 'streamable_http', 'inline_python'].map(transportOf);
  const manager = new ExtensionManager({ transports, secrets });
  onTestFinished(() => manager.close());
  const config = await loadConfig(file);
  const masker = new Masker();
  masker.follow(manager);
  const folder = join(file, '..');
  const entries = new Entries(manager, config, masker, { workingDirectory: folder });
  const exporter = new Exporter({
    ...{ config, entries, masker, file, baseFolder: folder, workingDirectory: folder },
    yard: { manager, secrets, plugins: undefined },
    secretStore: secrets,
  });
  await manager.addExtensions([...config.extensions, ...config.invalid]);
  /** By name, what each extension was started with, or else its state. */
  const running = () =>
    Object.fromEntries(
      manager.status().map(({ name, state }) => [name, state === 'ready' ? started[name] : state]),
    );
  return { file, manager, secrets, masker, entries, exporter, started, running, proceed };
}

export function runText(text: string | Buffer, name = 'toolyard.yaml', secrets?) {
  const file = join(scratchFolder(), name);
  writeFileSync(file, text);
  return runFile(file, secrets);
}
