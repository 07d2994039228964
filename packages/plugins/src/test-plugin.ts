import {
  type CallOptions,
  ExtensionManager,
  type JsonObject,
  type JsonObjectLike,
  type LogEntry,
  type Metric,
  ToolyardError,
} from '@toolyard/core';
import semver from 'semver';
import { loadPlugins } from './host/load-plugins.js';
import { type PluginSource, readSource } from './host/registration.js';
import type { PluginService } from './run/services.js';

/** What the plugin under test is given. */
export interface PluginTestOptions {
  /** Its config values. */
  config?: JsonObject;
  /** The host's own services that it requires. Default none. */
  services?: Readonly<Record<string, PluginService>>;
  /** For each plugin that it requires, a function that stands in for it or the real one's folder. */
  plugins?: Readonly<Record<string, string | ((args: JsonObject) => unknown)>>;
}

/** One plugin, running by itself. */
export interface TestedPlugin extends AsyncDisposable {
  /** Resolves with its value. A failure rejects with an error whose `code` is the error's name. */
  call(args?: JsonObjectLike, options?: CallOptions): Promise<unknown>;
  /** What it has logged and printed so far. */
  readonly logs: readonly LogEntry[];
  /** What it has measured so far. */
  readonly metrics: readonly Metric[];
  /** Resolves when its processes are gone. */
  close(): Promise<void>;
}

/** Runs one plugin as a host would, with its validation and limits, and keeps nothing on disk. */
export async function testPlugin(
  source: PluginSource,
  options: PluginTestOptions = {},
): Promise<TestedPlugin> {
  const { name, requires } = (await readSource(source, (path) => path)).manifest;
  const section = { scan_interval: 0, config: { [name]: options.config ?? {} } };
  const host = await loadPlugins(section, { services: options.services });
  const manager = new ExtensionManager({
    transports: [host.transport],
    middleware: [host.middleware],
  });
  const logs: LogEntry[] = [];
  const metrics: Metric[] = [];
  const close = () => manager.close();
  manager.on('log', (entry) => logs.push(entry));
  manager.on('metric', (metric) => metrics.push(metric));
  try {
    await host.start();
    for (const [dependency, given] of Object.entries(options.plugins ?? {})) {
      await host.register(
        typeof given === 'string'
          ? given
          : standIn(dependency, requires.plugins[dependency], given),
      );
    }
    const { tool } = await host.register(source);
    const call = async (args?: JsonObject, callOptions?: CallOptions) => {
      const { isError, content, structuredContent, _meta } = await manager.callTool(
        tool,
        args,
        callOptions,
      );
      if (!isError) return structuredContent;
      throw Object.assign(new Error(content[0]?.text), { code: _meta?.['toolyard/error']?.name });
    };
    return { call, logs, metrics, close, [Symbol.asyncDispose]: close };
  } catch (error) {
    await close();
    throw error;
  }
}

function standIn(
  name: string,
  range: string | undefined,
  serve: (args: JsonObject) => unknown,
): PluginSource {
  const version = range === undefined ? undefined : semver.minVersion(range)?.version;
  if (!version)
    throw new ToolyardError('CONFIG_INVALID', `The plugin does not require ${name}. Leave it out.`);
  const manifest = { name, version, description: `A stand-in for ${name}` };
  return Object.assign((args: JsonObject) => serve(args), { manifest });
}
