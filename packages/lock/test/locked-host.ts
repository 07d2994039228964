import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { ExtensionManager, type JsonObject } from '@toolyard/core';
import { stdio } from '@toolyard/transport-stdio';
import { onTestFinished, vi } from 'vitest';
import { scratchFolder } from '../../../test-support/scratch.js';
import { type Tree, treeKey } from '../src/file/format.js';
import { formatLock } from '../src/file/lock-text.js';
import { type BuiltLock, lockSection } from '../src/guard/lock-section.js';
import { namesIn } from '../src/install/install-record.js';

/** An MCP server with one tool, which says how it was started. */
export const NODE_SERVER = `
const facts = JSON.stringify({ argv: process.argv.slice(1), env: process.env, parent: process.ppid });
require('node:readline').createInterface({ input: process.stdin }).on('line', (line) => {
  const { id, method } = JSON.parse(line);
  const result = {
    initialize: { protocolVersion: '2025-06-18', capabilities: { tools: {} }, serverInfo: { name: 's', version: '1' } },
    'tools/list': { tools: [{ name: 'facts', inputSchema: { type: 'object' } }] },
    'tools/call': { content: [{ type: 'text', text: facts }] },
  }[method];
  const answer = result ? { result } : { error: { code: -32601, message: 'Unknown.' } };
  if (id !== undefined) console.log(JSON.stringify({ jsonrpc: '2.0', id, ...answer }));
});`;

/** The same in Python. */
export const PYTHON_SERVER = `import json, os, sys
facts = json.dumps({"argv": sys.argv, "env": dict(os.environ), "parent": os.getppid(), "prefix": sys.prefix})
for line in sys.stdin:
    asked = json.loads(line)
    result = {
        "initialize": {"protocolVersion": "2025-06-18", "capabilities": {"tools": {}}, "serverInfo": {"name": "s", "version": "1"}},
        "tools/list": {"tools": [{"name": "facts", "inputSchema": {"type": "object"}}]},
        "tools/call": {"content": [{"type": "text", "text": facts}]},
    }.get(asked["method"])
    answer = {"result": result} if result else {"error": {"code": -32601, "message": "Unknown."}}
    if "id" in asked:
        print(json.dumps({"jsonrpc": "2.0", "id": asked["id"], **answer}), flush=True)
`;

export function writeLock(path: string, ...trees: Tree[]): void {
  const entries = trees.map((tree) => [treeKey(tree), { ...tree, configs: ['toolyard.yaml'] }]);
  writeFileSync(path, formatLock({ version: 1, trees: Object.fromEntries(entries) }));
}

/** A project with a lock of these trees, a Toolyard home and a user's home, all of its own. */
export function lockedProject(trees: Tree[], variables: Record<string, string> = {}) {
  const folder = scratchFolder();
  const root = join(folder, 'home', 'packages');
  const lock = join(folder, 'toolyard.lock');
  vi.stubEnv('TOOLYARD_HOME', join(folder, 'home'));
  onTestFinished(() => void vi.unstubAllEnvs());
  writeLock(lock, ...trees);
  const user = join(folder, 'user');
  const envs = { HOME: user, XDG_CONFIG_HOME: user, XDG_CACHE_HOME: user, ...variables };

  /** A manager of its own, which shares nothing with another but the files. */
  async function host(settings?: JsonObject, malware: unknown = false, more: JsonObject = {}) {
    const build = (running?: BuiltLock) =>
      lockSection.build(lockSection.parse(settings), { baseFolder: folder, malware }, running);
    const built = await build();
    const manager = new ExtensionManager({
      transports: [stdio()],
      workingDirectory: folder,
      ...more,
    });
    onTestFinished(() => manager.close());
    const parts = manager.use({ guards: built.guards });
    const [warnings, logs]: [string[], string[]] = [[], []];
    manager.on('warning', ({ message }) => warnings.push(message));
    manager.on('log', ({ message }) => logs.push(message));
    return {
      manager,
      built,
      warnings,
      logs,
      rebuild: async () => manager.use({ guards: (await build(built)).guards }, { replace: parts }),
      /** Starts a command, and gives what the server says of its start. */
      async start(line: string, fields: JsonObject = {}) {
        const [cmd, ...args] = line.split(' ');
        const entry = { type: 'stdio', name: 's', cmd, args, ...fields };
        await manager.addExtension({ ...entry, envs: { ...envs, ...Object(fields.envs) } });
        const { content } = await manager.callTool(`${entry.name}__facts`, {});
        return JSON.parse(Object(content[0]).text);
      },
    };
  }

  const installs = () => namesIn(root).filter((name) => !name.includes('.'));
  return { folder, user, root, lock, envs, host, installs };
}
