import type {
  ContainerConfig,
  Guard,
  Launcher,
  ManagerParts,
  Middleware,
  Model,
  Transport,
} from './contract/index.js';
import { ToolyardError } from './toolyard-error.js';

/** The parts in use: those of every `use`, merged in order. Lists are replaced, never changed. */
export class Parts {
  transports: ReadonlyMap<string, Transport> = new Map();
  guards: readonly Guard[] = [];
  middleware: readonly Middleware[] = [];
  launchers: { host?: Launcher; container?: Launcher } = {};
  container: ContainerConfig | undefined;
  model: Model | undefined;
  #groups: readonly ManagerParts[] = [];

  has(group: ManagerParts): boolean {
    return this.#groups.includes(group);
  }

  /** Puts `next` in the place of `old`, or last. Changes nothing if the transports do not fit together. */
  swap(old: ManagerParts | undefined, next: ManagerParts | undefined): void {
    const position = old ? this.#groups.indexOf(old) : this.#groups.length;
    const groups = this.#groups.toSpliced(position, 1, ...(next ? [next] : []));
    const last = <Value>(pick: (group: ManagerParts) => Value | undefined): Value | undefined =>
      groups.map(pick).findLast(Boolean);
    this.transports = indexByType(groups.flatMap(({ transports }) => transports ?? []));
    this.guards = groups.flatMap(({ guards }) => guards ?? []);
    this.middleware = groups.flatMap(({ middleware }) => middleware ?? []);
    this.launchers = {
      host: last(({ launchers }) => launchers?.host),
      container: last(({ launchers }) => launchers?.container),
    };
    this.container = last(({ container }) => container);
    this.model = last(({ model }) => model);
    this.#groups = groups;
  }
}

function indexByType(transports: readonly Transport[]): Map<string, Transport> {
  const byType = new Map<string, Transport>();
  for (const transport of transports) {
    if (transport?.apiVersion !== 1) {
      const found =
        typeof transport === 'function'
          ? 'is a function: call it'
          : `has apiVersion ${transport?.apiVersion}`;
      throw new ToolyardError(
        'CONFIG_INVALID',
        `A transport must have apiVersion 1, but "${transport?.type ?? 'one of them'}" ${found}.`,
      );
    }
    if (byType.has(transport.type)) {
      throw new ToolyardError(
        'CONFIG_INVALID',
        `Two transports serve the type "${transport.type}". Give only one.`,
      );
    }
    byType.set(transport.type, transport);
  }
  return byType;
}
