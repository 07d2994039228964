import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import {
  Client,
  StreamableHTTPClientTransport,
  type Transport,
} from '@modelcontextprotocol/client';
import { expect, onTestFinished } from 'vitest';
import { BIN, project } from './project.js';

const SERVER = fileURLToPath(new URL('../../gateway/test/server.mjs', import.meta.url));

/** The entry of an extension that speaks one era alone. */
export const sample = (era: 'modern' | 'legacy' = 'legacy') => ({
  type: 'stdio',
  cmd: process.execPath,
  args: [SERVER, era],
});

/** A project with this config, and the ways to serve it. */
export function served(config: object | string, variables: Record<string, string> = {}) {
  const made = project();
  made.write(config);
  const env = { ...process.env, TOOLYARD_HOME: join(made.folder, 'home'), ...variables };

  async function listen(port = 0, ...flags: string[]) {
    const child = spawn(process.execPath, [BIN, 'serve', '--http', `${port}`, '--json', ...flags], {
      cwd: made.folder,
      env,
    });
    const exited = once(child, 'close').then(([status]) => status);
    const stop = () => child.kill('SIGTERM') && exited;
    onTestFinished(async () => void (await stop()));
    const seen = { stdout: '', stderr: '' };
    for (const name of ['stdout', 'stderr'] as const) {
      child[name].setEncoding('utf8').on('data', (text) => {
        seen[name] += text;
      });
    }
    await expect
      .poll(() => seen, { timeout: 60_000 })
      .toMatchObject({ stdout: expect.stringContaining('"url"') });
    const url: string = JSON.parse(seen.stdout).url;
    return { url, port: Number(new URL(url).port), seen, stop };
  }

  const onStdio = (...flags: string[]) => ({
    command: process.execPath,
    args: [BIN, 'serve', '--config', made.file, ...flags],
    env,
    stderr: 'pipe' as const,
  });
  return { ...made, env, listen, onStdio };
}

export function overHttp(url: string, token?: string): Transport {
  return new StreamableHTTPClientTransport(new URL(url), {
    requestInit: { headers: token ? { authorization: `Bearer ${token}` } : {} },
  });
}

/** A 2.x client that takes the latest revision, and answers forms with the name Ada. */
export async function connect(pipe: Transport) {
  const client = new Client(
    { name: 'test', version: '1.0.0' },
    { capabilities: { elicitation: {} }, versionNegotiation: { mode: { pin: '2026-07-28' } } },
  );
  client.setRequestHandler('elicitation/create', () => ({
    action: 'accept',
    content: { name: 'Ada' },
  }));
  await client.connect(pipe);
  onTestFinished(() => client.close());
  return {
    client,
    names: async () => (await client.listTools()).tools.map(({ name }) => name),
    async text(name: string, args = {}, options = {}) {
      const [part] = (await client.callTool({ name, arguments: args }, options)).content;
      return part?.type === 'text' ? part.text : '';
    },
  };
}
