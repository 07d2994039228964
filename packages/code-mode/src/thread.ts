import { messageOf } from '@toolyard/core';
import {
  type Answer,
  type Ending,
  type FromThread,
  type Job,
  overMemory,
  overTime,
  type ToThread,
} from './messages.js';
import { startWorker } from './start-worker.js';
import { WorkClock } from './work-clock.js';

const WATCH_EVERY_MS = 100;
/** A script is first stopped from inside, which keeps the thread and tells the line. */
const GRACE_MS = 1000;
const MOST_START_MS = 60_000;

/** QuickJS as the first thread compiled it. Kept, or each later one would optimise it again. */
let wasm: WebAssembly.Module | undefined;

/** What a running script asks of its host. */
export interface ScriptHost {
  call(request: Extract<FromThread, { type: 'call' }>): Promise<Answer>;
  log(text: string): void;
}

/** A worker thread, so that no script can hold the host's event loop. */
export class Thread {
  readonly #worker = startWorker({
    workerData: wasm,
    env: {},
    execArgv: [],
    resourceLimits: { maxOldGenerationSizeMb: 512, stackSizeMb: 16 },
  });
  #listener: { hear(message: FromThread): void; lose(error: unknown): void } | undefined;
  #isReady = false;
  #isUsable = true;

  constructor() {
    const lose = (error: unknown): void => {
      this.#isUsable = false;
      this.#listener?.lose(error);
    };
    this.#worker.on('message', (message: FromThread) => this.#listener?.hear(message));
    this.#worker.on('error', lose).on('exit', () => lose(new Error('its thread has ended')));
  }

  /** Whether it can run another script. */
  get isUsable(): boolean {
    return this.#isUsable;
  }

  /** Runs a script. Aborting ends the thread, and the script with a failure. */
  run(job: Job, host: ScriptHost, signal: AbortSignal | undefined): Promise<Ending> {
    const worker = this.#worker;
    const send = (message: ToThread): void => worker.postMessage(message);
    const clock = new WorkClock(() => worker.performance.eventLoopUtilization().active);
    return new Promise((resolve) => {
      let isOver = false;
      let leftMs = MOST_START_MS;
      const end = (ending: Ending, isSpent: boolean): void => {
        isOver = true;
        clearInterval(watch);
        signal?.removeEventListener('abort', cancel);
        this.#listener = undefined;
        worker.unref();
        if (isSpent) this.close();
        resolve(ending);
      };
      const kill = (message: string): void => end({ failure: { message } }, true);
      const cancel = (): void => kill('The script was cancelled.');
      const begin = (): void => {
        this.#isReady = true;
        clock.lap();
        leftMs = job.limits.cpuMs + GRACE_MS;
        send({ type: 'run', ...job });
      };
      // QuickJS cannot be interrupted inside some of its own functions, such as a BigInt's.
      const watch = setInterval(() => {
        leftMs -= clock.lap();
        if (leftMs < 0) kill(overTime(job.limits));
      }, WATCH_EVERY_MS);

      this.#listener = {
        hear(message) {
          if (message.type === 'ready') {
            wasm ??= message.wasm;
            begin();
          } else if (message.type === 'log') host.log(message.text);
          else if (message.type === 'end') end(message.ending, message.isSpent);
          else
            void host.call(message).then((answer) => isOver || send({ type: 'answer', ...answer }));
        },
        lose(error) {
          const isMemory = Object(error).code === 'ERR_WORKER_OUT_OF_MEMORY';
          kill(isMemory ? overMemory(job.limits) : `The sandbox failed: ${messageOf(error)}`);
        },
      };
      worker.ref();
      signal?.addEventListener('abort', cancel);
      if (signal?.aborted) cancel();
      else if (this.#isReady) begin();
    });
  }

  close(): void {
    this.#isUsable = false;
    void this.#worker.terminate();
  }
}
