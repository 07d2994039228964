import { appendFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';

/** What a call asks of its server. */
export type Order = {
  /** The number of the call. Its result and its progress repeat it. */
  token: number;
  /** How many reports of progress come before the answer. */
  steps: number;
  delayMs: number;
  /**
   * `stall` never answers; `kill` ends the server, `freeze` stops all of it for a while, and `flood`
   * has it print much noise.
   */
  mode: 'answer' | 'fail' | 'stall' | 'kill' | 'freeze' | 'flood';
  /** That of the call's tenant. The server prints it for some calls. */
  mark: string;
  /** The file to which `write` appends the token. That is its side effect. */
  journal: string;
};

/** How one kind of server dies and hangs. */
export interface Body {
  kill(): void;
  freeze(): void;
  /** Where it has a standard error. */
  print?(text: string): void;
  /** Resolves when it is not frozen. */
  awake(): Promise<unknown> | undefined;
}

interface Call {
  signal: AbortSignal;
  progress(report: { progress: number; message: string }): void;
}

/** The `timeout` of every extension. A freeze outlasts it. */
export const TIMEOUT_SECONDS = 1;
export const FREEZE_MS = 1300;
export const FLOOD_LINES = 20_000;

export const TOOLS = [
  { name: 'read', annotations: { readOnlyHint: true } },
  { name: 'write', annotations: { readOnlyHint: false } },
].map((tool) => ({
  ...tool,
  description: 'Answers with its token.',
  inputSchema: { type: 'object', properties: { token: { type: 'integer' } }, required: ['token'] },
}));

/** Both tools, for every type but inline Python. */
export async function work(tool: string, order: Order, call: Call, body: Body): Promise<string> {
  const { token, steps, delayMs, mode, mark, journal } = order;
  await body.awake();
  if (tool === 'write') appendFileSync(journal, `${token}\n`);
  if (token % 7 === 0) body.print?.(`Serving ${mark}\n`);
  if (mode === 'flood') body.print?.('noise\n'.repeat(FLOOD_LINES));
  if (mode === 'kill') body.kill();
  if (mode === 'freeze') body.freeze();
  for (let progress = 1; progress <= steps; progress++)
    call.progress({ progress, message: `token ${token}` });
  if (delayMs > 0) await sleep(delayMs);
  if (mode === 'stall' || mode === 'kill') await aborted(call.signal);
  await body.awake();
  if (mode === 'fail') throw new Error(`token ${token}`);
  return `token ${token}`;
}

export function processBody(): Body {
  return {
    kill: () => process.kill(process.pid, 'SIGKILL'),
    freeze: () => Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, FREEZE_MS),
    print: (text) => process.stderr.write(text),
    awake: () => undefined,
  };
}

/** A server in the host's process, which can only hold its answers back. */
export function inProcessBody(kill: () => void): Body {
  let thaw: Promise<void> | undefined;
  return {
    kill,
    freeze() {
      thaw = sleep(FREEZE_MS);
    },
    awake: () => thaw,
  };
}

function aborted(signal: AbortSignal): Promise<unknown> {
  return new Promise((resolve) => {
    if (signal.aborted) resolve(undefined);
    else signal.addEventListener('abort', resolve);
  });
}
