import { CallContext, SetupContext } from './contexts.js';
import { HostLink } from './host-link.js';
import { type CallParams, type InitializeParams, type Message, toRpcError } from './protocol.js';

/** A module as it was imported. Nothing of its shape is known until it is checked. */
export interface PluginModule {
  default?: unknown;
  setup?: unknown;
  teardown?: unknown;
}

/** Speaks the plugin protocol for a JavaScript module, in a worker or in the host's process. */
export class ModuleServer {
  readonly link: HostLink;
  readonly #calls = new Map<Message['id'], CallContext>();
  #loaded: { handler: CallableFunction; teardown: unknown; setup: InitializeParams } | undefined;

  constructor(
    private readonly load: () => Promise<PluginModule>,
    send: (message: Message) => void,
  ) {
    this.link = new HostLink(send);
  }

  /** The id of a call in flight, if there is one. */
  get currentCall(): Message['id'] {
    return this.#calls.keys().next().value;
  }

  /** Takes a message of the host, whose shape is therefore trusted. */
  receive(message: Message): void {
    if (message.method === undefined) this.link.answered(message);
    else if (message.method === 'cancel') {
      const context = this.#calls.get((message.params as { call: number }).call);
      if (context) CallContext.cancel(context);
    } else void this.#answer(message);
  }

  async #answer({ id, method, params }: Message): Promise<void> {
    try {
      const result = await (method === 'call'
        ? this.#call(id, params as CallParams)
        : method === 'initialize'
          ? this.#initialize(params as InitializeParams)
          : this.#shutdown());
      this.link.send({ jsonrpc: '2.0', id, result: result ?? null });
    } catch (thrown) {
      if (thrown instanceof Error && thrown.stack && !('code' in thrown)) {
        this.link.notify('log', { level: 'debug', message: thrown.stack });
      }
      this.link.send({ jsonrpc: '2.0', id, error: toRpcError(thrown) });
    } finally {
      this.#calls.delete(id);
    }
  }

  #call(id: Message['id'], params: CallParams): unknown {
    if (!this.#loaded) throw new Error('The plugin was called before it was initialized.');
    const { handler, setup } = this.#loaded;
    const context = new CallContext(this.link, setup, id, params.context);
    this.#calls.set(id, context);
    return Reflect.apply(handler, undefined, [params.arguments, context]);
  }

  async #initialize(params: InitializeParams): Promise<void> {
    const imported = await this.load();
    // Code that was compiled to CommonJS has its exports one level down.
    const module: PluginModule =
      typeof imported.default === 'object' ? Object(imported.default) : imported;
    const handler = module.default;
    if (typeof handler !== 'function') {
      throw new Error('its default export must be a function (args, context) => value');
    }
    Object.freeze(params.config);
    const hook = (name: 'setup' | 'teardown'): unknown =>
      module[name] ?? Reflect.get(handler, name);
    const setup = hook('setup');
    if (typeof setup === 'function') await setup(new SetupContext(this.link, params));
    this.#loaded = { handler, teardown: hook('teardown'), setup: params };
  }

  async #shutdown(): Promise<void> {
    const teardown = this.#loaded?.teardown;
    this.#loaded = undefined;
    if (typeof teardown === 'function') await teardown();
  }
}
