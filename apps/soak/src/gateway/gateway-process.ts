import { type ChildProcessWithoutNullStreams, execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { TENANTS, type Tenant } from '../checks/marks.js';
import { builtFile } from '../subjects/subject.js';

export const HEAP_MB = 128;
/** The `timeout` of the extension `hasty`. */
export const HASTY_SECONDS = 2;

/** A tenant's bearer token. */
export function tokenOf(tenant: Tenant): string {
  return `${tenant}-token-of-the-soak`;
}

/** `toolyard serve` in a process with a small heap, in front of three servers. */
export class GatewayProcess {
  readonly child: ChildProcessWithoutNullStreams;
  readonly exited: Promise<unknown>;
  #stderr = '';

  constructor(program: string, folder: string, flags: readonly string[]) {
    const server = { cmd: process.execPath, args: [builtFile('ordeal-server'), folder] };
    const config = join(folder, 'gateway.json');
    const tokens = TENANTS.map((tenant) => ({ token_env: tenant, caller: 'user', tenant }));
    const hasty = { ...server, timeout: HASTY_SECONDS };
    const settings = {
      extensions: { calm: server, wild: server, hasty },
      guards: { malware: false },
      gateway: { tokens, limits: { rate: 1_000_000 }, log_level: 'warning', drain_timeout: 1 },
    };
    writeFileSync(config, JSON.stringify(settings));
    const env = { ...process.env, ...Object.fromEntries(TENANTS.map((it) => [it, tokenOf(it)])) };
    const args = [
      `--max-old-space-size=${HEAP_MB}`,
      program,
      'serve',
      '--config',
      config,
      ...flags,
    ];
    this.child = spawn(process.execPath, args, { cwd: folder, env });
    this.exited = once(this.child, 'exit');
    this.child.stderr.on('data', (chunk) => this.#note(chunk));
    this.child.stdin.on('error', (error) => this.#note(error.message));
  }

  get running(): boolean {
    return (this.child.exitCode ?? this.child.signalCode) === null;
  }

  /** What is wrong with it, if it has crashed or holds more than this. */
  async trouble(mostMb: number): Promise<string | undefined> {
    const { exitCode, signalCode, pid } = this.child;
    if (signalCode || (exitCode ?? 0) > 1)
      return `it ended with ${signalCode ?? exitCode}: ${this.#stderr}`;
    if (!this.running) return undefined;
    const { stdout } = await promisify(execFile)('ps', ['-o', 'rss=', '-p', `${pid}`]);
    const heldMb = Math.round(Number(stdout) / 1024);
    return heldMb > mostMb ? `it holds ${heldMb} MB` : undefined;
  }

  async stop(): Promise<void> {
    this.child.stdout.resume();
    this.child.kill('SIGTERM');
    await this.exited;
  }

  #note(text: unknown): void {
    this.#stderr = `${this.#stderr}${text}`.slice(-300);
  }
}
