import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdirSync, readdirSync, readFileSync, realpathSync } from 'node:fs';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { fileURLToPath } from 'node:url';
import { onTestFinished, vi } from 'vitest';
import { BIN, isAlive, project } from './project.js';

const SERVER = fileURLToPath(new URL('./daemon-server.mjs', import.meta.url));

export const until = (check) => vi.waitUntil(check, { timeout: 30_000, interval: 10 });

/** Where nothing reaps orphans, a process that has ended stays in the table. */
export function isRunning(pid: number): boolean {
  try {
    return !/^State:\s+Z/m.test(readFileSync(`/proc/${pid}/status`, 'utf8'));
  } catch {
    return isAlive(pid);
  }
}

/** A project whose daemons and clients end with the test. */
export function daemonProject({ home: homeName = 'home' } = {}) {
  const base = project();
  const home = join(base.folder, homeName);
  base.environment.TOOLYARD_HOME = home;
  const daemons = join(home, 'daemons');
  const children = [];
  const recordPaths = () =>
    (existsSync(daemons) ? readdirSync(daemons) : [])
      .filter((name) => name.endsWith('.json'))
      .map((name) => join(daemons, name));
  const records = () => recordPaths().map((path) => JSON.parse(readFileSync(path, 'utf8')));

  onTestFinished(async () => {
    for (const child of children) child.kill('SIGKILL');
    await until(() => children.every(({ pid }) => !isRunning(pid)));
    const pids = records()
      .map(({ pid }) => pid)
      .filter(isRunning);
    for (const pid of pids) for (const signal of ['SIGCONT', 'SIGTERM']) process.kill(pid, signal);
    await until(() => !pids.some(isRunning));
  });

  function launch(args, { cwd = base.folder, env = {}, bin = BIN } = {}) {
    const child = spawn(process.execPath, [bin, '--config', base.file, ...args], {
      cwd,
      env: { ...process.env, ...base.environment, TOOLYARD_KEYRING: 'off', ...env },
    });
    children.push(child);
    const seen = { stderr: '' };
    child.stderr.setEncoding('utf8').on('data', (text) => {
      seen.stderr += text;
    });
    return { child, seen };
  }

  async function run(args, options = {}) {
    const { child, seen } = launch(args, options);
    child.stdin.end(options.input);
    const [chunks, [status]] = await Promise.all([child.stdout.toArray(), once(child, 'close')]);
    return { status, stdout: Buffer.concat(chunks).toString().trim(), stderr: seen.stderr };
  }

  /** An MCP client on `toolyard serve`, which shows every message that it gets. */
  function client(args = ['--daemon'], options = {}) {
    const { child, seen } = launch(['serve', ...args], options);
    const heard = [];
    const send = (message) =>
      child.stdin.write(`${JSON.stringify({ jsonrpc: '2.0', ...message })}\n`);
    createInterface({ input: child.stdout }).on('line', (line) => {
      const message = JSON.parse(line);
      heard.push(message);
      const result = options.answers?.[message.method]?.(message.params);
      if (result) send({ id: message.id, result });
    });
    let lastId = 0;
    const request = (method, params = {}) => {
      const id = `request ${++lastId}`;
      send({ id, method, params });
      return until(() => {
        const answer = heard.find((message) => message.id === id && !message.method);
        if (!answer && child.stdout.readableEnded) throw new Error(`It has ended: ${seen.stderr}`);
        return answer;
      });
    };
    const self = {
      child,
      seen,
      heard,
      send,
      request,
      of: (method) => heard.filter((message) => message.method === method),
      async call(name, args = {}) {
        const params = { name, arguments: args, _meta: { progressToken: 'token' } };
        const { result, error } = await request('tools/call', params);
        return (
          error ?? (result.isError ? result.content[0].text : JSON.parse(result.content[0].text))
        );
      },
      tools: async () => (await request('tools/list')).result.tools.map(({ name }) => name),
      async connect(capabilities = {}) {
        const clientInfo = { name: 'test', version: '1' };
        await request('initialize', { protocolVersion: '2025-11-25', capabilities, clientInfo });
        send({ method: 'notifications/initialized' });
        return self;
      },
    };
    return self;
  }

  return {
    ...base,
    home,
    daemons,
    launch,
    run,
    client,
    records,
    recordPaths,
    server: (name, more = {}) => base.server(name, { args: [SERVER], ...more }),
    events(name) {
      const path = join(base.folder, `${name}.starts.events`);
      return existsSync(path) ? readFileSync(path, 'utf8').trim().split('\n') : [];
    },
    subfolder(name) {
      mkdirSync(join(base.folder, name), { recursive: true });
      return realpathSync(join(base.folder, name));
    },
  };
}
