import {
  type ConnectContext,
  type Extension,
  type ManagerParts,
  ToolyardError,
  type Transport,
} from '@toolyard/core';
import { untilAborted } from '@toolyard/core/timing';
import manifest from '../../package.json' with { type: 'json' };
import { Lineage } from './lineage.js';

/**
 * Leaves out an entry that leads back to this gateway. One that would start it again is known by
 * the environment, and one that connects to it by the ids that a gateway gives in its handshake.
 */
export class LoopGuard {
  readonly lineage: Lineage;
  #listening: Promise<void> | undefined;
  /** For each connection to a gateway, the ids that it gave. */
  readonly #upstream = new Set<readonly string[]>();

  /** `path` is the config's, if it is a file. */
  constructor(path: string | undefined) {
    this.lineage = new Lineage(path);
  }

  /** What a gateway on HTTP says of itself, with its id and those of the gateways behind it by then. */
  serverInfo(): { name: string; version: string; 'toolyard/gateways': string[] } {
    const ids = () => [...new Set([this.lineage.id, ...[...this.#upstream].flat()])];
    return {
      name: 'toolyard',
      version: manifest.version,
      get 'toolyard/gateways'() {
        return ids();
      },
    };
  }

  /** Holds HTTP entries back until the result is called, since one may be this gateway's address. */
  untilListening(): () => void {
    let listening = () => {};
    this.#listening = new Promise((resolve) => {
      listening = resolve;
    });
    return listening;
  }

  /** The same parts, with the transports that can reach a gateway watched. */
  around(parts: ManagerParts): ManagerParts {
    const transports = parts.transports?.map((transport): Transport => {
      if (!['stdio', 'streamable_http', 'legacy_sse'].includes(transport.type)) return transport;
      const connect: Transport['connect'] = async (config, context) =>
        (await this.#connect(transport, config, context)) ?? leftOut(context);
      return {
        ...transport,
        connect,
        // A transport that is loaded on first use has its real schema only then.
        get config() {
          return transport.config;
        },
      };
    });
    return { ...parts, transports };
  }

  /** Gives `undefined` for a loop. */
  async #connect(
    transport: Transport,
    config: Parameters<Transport['connect']>[0],
    context: ConnectContext,
  ): Promise<Extension | undefined> {
    const { lineage } = this;
    if (lineage.cameThrough(context.extension)) return undefined;
    if (this.#listening && transport.type !== 'stdio')
      await untilAborted(context.signal, this.#listening);
    const extension = await transport
      .connect(config, this.#marked(transport, context))
      .catch((error) => {
        if (!lineage.isRefusal(error)) throw error;
      });
    const ids = extension?.info?.gateways;
    if (!extension || !ids) return extension ?? undefined;
    if (ids.some((id) => lineage.includes(id))) return void (await extension.close());
    this.#upstream.add(ids);
    context.defer(() => void this.#upstream.delete(ids));
    return extension;
  }

  #marked({ type }: Transport, context: ConnectContext): ConnectContext {
    // In a container the same path is another file.
    if (type !== 'stdio' || context.container) return context;
    const env = { ...context.env, ...this.lineage.variablesFor(context.extension) };
    // A copy would freeze the context's getters.
    return Object.create(context, { env: { value: env } });
  }
}

function leftOut({ extension, warn }: ConnectContext): Extension {
  const message = `Extension "${extension}" is left out, because it leads back to this gateway and would loop without end. Remove it from this config, or have it serve another.`;
  warn(message);
  return {
    listTools: async () => [],
    callTool: () => Promise.reject(new ToolyardError('UNAVAILABLE', message)),
    close: async () => {},
  };
}
