import {
  type ConnectContext,
  type Extension,
  identityKey,
  type LaunchSpec,
  ToolyardError,
  type Transport,
} from '@toolyard/core';
import { type ConnectPipeOptions, connectPipe } from '@toolyard/mcp';
import { defineTransport, lazyImport } from '@toolyard/sdk';
import { z } from 'zod';
import type { BuiltinDefinition, BuiltinServer } from './definition.js';
import { memoryPipes } from './memory-pipes.js';
import { Registry } from './registry.js';

const loadMcpNode = lazyImport(() => import('@toolyard/mcp/node'));
const loadSdkNode = lazyImport(() => import('@toolyard/sdk/node'));

/** What the `builtin` transport offers. */
export interface BuiltinOptions {
  /** The servers that a config may name. */
  servers: readonly BuiltinDefinition[];
  /** What serves one inside a container; its name is added. Default `['toolyard', 'mcp']`. */
  containerCommand?: readonly [string, ...string[]];
  /**
   * Gives the files and folders that the host loads, for a server in this process that works in this
   * folder. Default none.
   */
  protectedPaths?: (workingDirectory: string) => Promise<readonly string[]>;
}

/** For whom each server object was first made. */
type ServerOwners = WeakMap<BuiltinServer, string>;

const config = z.object({ display_name: z.string().optional() });

/** The `builtin` type: MCP servers inside this process, over an in-memory pipe. */
export function builtin(options: BuiltinOptions): Transport<unknown, z.input<typeof config>> {
  const registry = new Registry(options.servers);
  const owners: ServerOwners = new WeakMap();
  const [cmd, ...args] = options.containerCommand ?? ['toolyard', 'mcp'];
  return defineTransport({
    type: 'builtin',
    config,
    unprefixed: ({ name }) => registry.find(name)?.unprefixed ?? false,
    async connect({ name, sandbox }, context) {
      const definition = registry.require(name);
      if (sandbox && !definition.sandboxable) {
        const message = `"${name}" runs inside the host's process, where no sandbox can confine it. Remove "sandbox", or give it a "container" instead.`;
        throw new ToolyardError('CONFIG_INVALID', message);
      }
      if (!context.container) return connectInProcess(definition, context, options, owners);
      const { connectProcess } = await loadMcpNode();
      const spec = { cmd, args: [...args, definition.name], env: context.env };
      return connectProcess(spec, context, pipeOptions(definition, context));
    },
  });
}

function connectInProcess(
  definition: BuiltinDefinition,
  context: ConnectContext,
  options: BuiltinOptions,
  owners: ServerOwners,
): Promise<Extension> {
  const { workingDirectory, env } = context;
  const listPaths = options.protectedPaths;
  const protectedPaths = listPaths && (() => listPaths(workingDirectory));
  const launch = async (spec: LaunchSpec) => (await loadSdkNode()).launch(spec, context);
  const open = async () => {
    const sandbox =
      context.sandbox === undefined ? undefined : (await loadSdkNode()).expandSandbox(context);
    const create = async () =>
      definition.create({
        workingDirectory,
        env,
        launch,
        protectedPaths,
        ...(sandbox && { sandbox }),
      });
    // Factories import their server, and the MCP SDK has a module with about forty imports.
    const server = await lazyImport(create, { openFiles: 48 })();
    if (typeof server?.connect !== 'function' || typeof server.close !== 'function') {
      const message = `The factory of "${definition.name}" must return an MCP server, with connect() and close().`;
      throw new ToolyardError('CONFIG_INVALID', message);
    }
    claim(server, context, owners);
    const [ours, theirs] = memoryPipes();
    // Deferring only after this keeps a server that another manager is using from being closed.
    await server.connect(theirs);
    context.defer(() => server.close());
    return ours;
  };
  return connectPipe(open, context, pipeOptions(definition, context));
}

/** A server keeps its state when it is closed, so it may not pass to another owner even then. */
function claim(
  server: BuiltinServer,
  { owner, extension }: ConnectContext,
  owners: ServerOwners,
): void {
  const claimant = identityKey(owner, owner?.session);
  if (!owners.has(server)) owners.set(server, claimant);
  if (!owner || owners.get(server) === claimant) return;
  throw new ToolyardError(
    'CONFIG_INVALID',
    `"${extension}" has "per: ${owner.per}", but its factory returned a server that it had already ` +
      'made for somebody else. Make a new server in each call of create(), or remove "per".',
  );
}

function pipeOptions(
  { unprefixed, modern = false }: BuiltinDefinition,
  { owner }: ConnectContext,
): ConnectPipeOptions {
  return {
    // A server that is connected by hand speaks the revisions with a handshake, on either SDK line.
    probe: modern,
    unprefixed,
    // They are set even to nothing, so that no caller can name somebody else in its own `meta`.
    meta: ({ caller }) => ({ 'toolyard/tenant': caller?.tenant, 'toolyard/owner': owner }),
  };
}
