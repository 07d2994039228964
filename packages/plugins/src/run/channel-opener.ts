import { resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import type { ConnectContext } from '@toolyard/core';
import { parseJson, stringifyJson } from '@toolyard/core/json';
import { lazyImport } from '@toolyard/sdk';
import type { PluginPackage } from '../discovery/plugin-package.js';
import type { Message } from '../worker/protocol.js';
import { ModuleServer, type PluginModule } from '../worker/serve-module.js';
import type { OpenChannel } from './channel.js';
import { launchSpecOf } from './launch-spec.js';
import { openProcess } from './process-channel.js';
import { openUrl } from './url-channel.js';

/** How a plugin is reached. An `isolated` one has a process for each call in flight. */
export interface Opener {
  isolated: boolean;
  /** `isStale` says afterwards whether the code may have changed while it was being loaded. */
  prepare(): Promise<{ open: OpenChannel; isStale?: () => Promise<boolean> }>;
}

export function openerOf(plugin: PluginPackage, trusted: boolean, context: ConnectContext): Opener {
  const { manifest, folder, module } = plugin;
  const { run } = manifest;
  const shared = (open: OpenChannel) => ({ isolated: false, prepare: async () => ({ open }) });
  const contained = context.container !== undefined;
  const sandboxed = context.sandbox !== undefined;
  if (module) return shared(inThisProcess(async () => module));
  if ('url' in run) return shared((listener) => openUrl(new URL(run.url), listener));
  if ('module' in run && trusted && folder && !contained && !sandboxed) {
    // The query makes Node import a changed file anew.
    const url = `${pathToFileURL(resolve(folder.path, run.module)).href}?${plugin.digest}`;
    return shared(
      inThisProcess(lazyImport(() => import(/* @vite-ignore */ /* webpackIgnore: true */ url))),
    );
  }
  return {
    isolated: true,
    async prepare() {
      const inPlace = !contained && folder && (!plugin.files || (await folder.isUnchanged()));
      const placement = { folder: inPlace ? folder.path : undefined, contained, env: context.env };
      const spec = await launchSpecOf(plugin, run, placement);
      return {
        open: (listener) => openProcess(spec, manifest.limits.memory_mb, context, listener),
        isStale: inPlace && plugin.files ? async () => !(await folder.isUnchanged()) : undefined,
      };
    },
  };
}

/** Messages still pass through JSON, so that a module behaves the same wherever it runs. */
function inThisProcess(load: () => Promise<PluginModule>): OpenChannel {
  return async (listener) => {
    const server = new ModuleServer(load, (message) => {
      const text = stringifyJson(message);
      queueMicrotask(() => listener.message(parseJson(text) as Message));
    });
    return {
      send: (message) => server.receive(parseJson(stringifyJson(message)) as Message),
      abandon() {},
      close: async () => {},
    };
  };
}
