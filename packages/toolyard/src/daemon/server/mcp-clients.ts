import type { Socket } from 'node:net';
import { type ListedTool, messageOf } from '@toolyard/core';
import { settlesWithin } from '@toolyard/core/timing';
import { type GatewaySettings, type ServeStdioOptions, serveStdio } from '@toolyard/gateway';
import { searchMode } from '@toolyard/search';
import type { ConfiguredManager } from '../../configured-manager.js';
import { loadCodeMode } from '../../load-code-mode.js';
import type { LoopGuard } from '../../loops/loop-guard.js';
import type { Farewell, Surroundings } from '../protocol.js';

const FAREWELL_MS = 5000;

type Tools = NonNullable<ServeStdioOptions['tools']>;

interface Client {
  surroundings: Surroundings;
  /** Aborting lets its calls finish, and then ends its connection. */
  controller: AbortController;
  prepare?: (settings: GatewaySettings) => () => void;
}

/** The MCP clients that are attached, each a session of its own on the one manager. */
export class McpClients {
  readonly all = new Set<Client>();

  constructor(
    private readonly manager: ConfiguredManager,
    private settings: GatewaySettings,
    private readonly loops: LoopGuard,
    private readonly warn: (message: string) => void,
  ) {
    manager.follow(async (sections) => {
      const { options } = sections.require('gateway');
      return () => {
        this.settings = options;
        for (const { prepare } of this.all) prepare?.(options)();
      };
    });
  }

  /** The tools for a client. None can give an approval, so those that need one are left out. */
  async toolsFor({ search, code }: { search: boolean; code?: boolean }): Promise<Tools> {
    const { manager } = this;
    const isOpen = (tool: ListedTool): boolean => !manager.access?.needsApproval?.(tool);
    if (search || code) {
      const index = await manager.createSearch();
      const find: typeof index.find = async (...query) =>
        (await index.find(...query)).filter(({ tool }) => isOpen(tool));
      const mode = code ? await loadCodeMode() : searchMode;
      return mode(manager, { search: { find } });
    }
    // The gateway keeps what it has made of a list for as long as it is given the same array.
    const filtered = new WeakMap<readonly ListedTool[], readonly ListedTool[]>();
    return {
      callTool: (...call) => manager.callTool(...call),
      startTask: (...call) => manager.startTask(...call),
      async listTools(options) {
        const tools = await manager.listTools(options);
        if (!manager.access) return tools;
        const open = filtered.get(tools) ?? Object.freeze(tools.filter(isOpen));
        filtered.set(tools, open);
        return open;
      },
    };
  }

  /** Resolves when the client has gone, or has been sent away. */
  async serve(socket: Socket, surroundings: Surroundings, tools: Tools): Promise<void> {
    const client: Client = { surroundings, controller: new AbortController() };
    this.all.add(client);
    try {
      const serving = serveStdio(this.manager, {
        ...this.settings,
        tools,
        input: socket,
        output: socket,
        clientDirectory: surroundings.directory,
        signal: client.controller.signal,
        serverInfo: this.loops.serverInfo(),
        onReloadable: (prepare) => (client.prepare = prepare),
        onError: (error) => this.warn(messageOf(error)),
      });
      socket.resume();
      await serving;
      if (client.controller.signal.aborted && socket.writable) await sendAway(socket);
    } finally {
      this.all.delete(client);
    }
  }
}

/** The relay closes first, or a write of its own would fail before it has read the last answers. */
async function sendAway(socket: Socket): Promise<void> {
  const farewell: Farewell = { bytesTaken: socket.bytesRead - socket.readableLength };
  const closed = new Promise((resolve) => socket.once('close', resolve));
  socket.end(JSON.stringify(farewell)).resume();
  await settlesWithin(FAREWELL_MS, closed);
}
