import { JSException, type JSValueHandle, MAX_STACK_SIZE, QuickJS } from 'quickjs-wasi';
import { MOST_DATA_CHARS } from '../limits.js';
import {
  type Answer,
  type Ending,
  type FromThread,
  type Job,
  type Outside,
  overMemory,
  overTime,
  startOf,
} from '../messages.js';
import { WorkClock } from '../work-clock.js';
import { prepareSource, SourceError } from './prepare-source.js';

/** What every script of a thread starts from. */
export interface Engine {
  wasm: WebAssembly.Module;
  /** The code of the folder `guest`, as a function. */
  guest: string;
}

/** A line counts as at least this much output, which bounds the messages that the host must take. */
const LEAST_LINE_CHARS = 20;
const MOST_MESSAGE_CHARS = 2000;
const MOST_NAME_CHARS = 200;
/** A WebAssembly memory never shrinks, so past this the thread is ended to give it back at once. */
const SPENT_BYTES = 32 * 2 ** 20;
const ERRNO_BADF = 8;

/** One script, in a QuickJS of its own with a memory of its own. */
export class Sandbox {
  readonly #rejections = new Map<number, JSValueHandle>();
  readonly #pending = new Set<number>();
  readonly #clock = new WorkClock(() => performance.now());
  readonly #vm: QuickJS;
  readonly #inside: JSValueHandle;
  #ending: Ending | undefined;
  #isBroken = false;
  #usedMs = 0;
  /** Before this moment its time cannot be up. */
  #deadline = Infinity;
  #calls = 0;
  #outputChars = 0;
  #unsent = 0;

  static async open(engine: Engine, job: Job, post: (message: FromThread) => void) {
    let sandbox: Sandbox | undefined;
    const vm = await QuickJS.create({
      wasm: engine.wasm,
      memoryLimit: job.limits.memoryBytes,
      maxStackSize: MAX_STACK_SIZE,
      timezoneOffset: 0,
      // The host's standard output may be carrying MCP.
      wasi: () => ({ fd_write: () => ERRNO_BADF }),
      interruptHandler: () => (sandbox ? sandbox.#mustStop() : false),
      onUnhandledRejection({ identity }, reason, isHandled) {
        if (sandbox) sandbox.#noteRejection(identity, isHandled ? undefined : reason);
      },
    });
    sandbox = new Sandbox(vm, engine, job, post);
    return sandbox;
  }

  private constructor(
    vm: QuickJS,
    private readonly engine: Engine,
    private readonly job: Job,
    private readonly post: (message: FromThread) => void,
  ) {
    this.#vm = vm;
    this.#inside = vm.newObject();
  }

  start(): void {
    const vm = this.#vm;
    const { code, names, limits } = this.job;
    let script = vm.undefined;
    // Reading the script is not its own time. The host's watch bounds that.
    this.#attempt(() => {
      script = vm.evalCode(prepareSource(code), 'script');
      const guest = vm.evalCode(this.engine.guest, 'guest');
      vm.callFunction(guest, vm.undefined, this.#outside(), this.#inside);
    });
    this.#turn(() => {
      this.#invoke('start', script, vm.newString(JSON.stringify({ names, ...limits })));
    });
  }

  answer({ id, ok, json }: Answer): void {
    const vm = this.#vm;
    this.#pending.delete(id);
    this.#turn(() => {
      this.#invoke('answer', vm.newNumber(id), ok ? vm.true : vm.false, vm.newString(json));
      // A script that this answer ends must not start the calls that were waiting.
      this.#runJobs();
      if (!this.#ending) this.#invoke('send');
    });
  }

  /** Runs the script until it waits or ends. Only this time counts as its own. */
  #turn(work: () => void): void {
    this.#clock.lap();
    this.#charge(0);
    this.#attempt(() => {
      work();
      this.#runJobs();
      if (this.#mustStop()) this.#fail(overTime(this.job.limits));
      if (this.#ending || this.#pending.size > 0) return;
      this.#logRejections();
      this.#fail('The script awaits a promise that can never settle: no tool call is under way.');
    });
    this.#charge(this.#clock.lap());
    if (!this.#ending) return;
    const isSpent = this.#isBroken || this.#vm.getLinearMemorySize() > SPENT_BYTES;
    const ending = { ...this.#ending, unanswered: [...this.#pending], unsent: this.#unsent };
    this.post({ type: 'end', ending, isSpent });
  }

  #attempt(work: () => void): void {
    try {
      if (!this.#ending) work();
    } catch (error) {
      this.#isBroken = !(error instanceof JSException || error instanceof SourceError);
      this.#failWith(error);
    }
  }

  #runJobs(): void {
    while (!this.#mustStop() && this.#vm.executePendingJob());
  }

  #mustStop(): boolean {
    if (this.#ending) return true;
    if (performance.now() < this.#deadline) return false;
    this.#charge(this.#clock.lap());
    return this.#usedMs >= this.job.limits.cpuMs;
  }

  #charge(ms: number): void {
    this.#usedMs += ms;
    this.#deadline = performance.now() + this.job.limits.cpuMs - this.#usedMs;
  }

  #invoke(name: string, ...args: JSValueHandle[]): string {
    const vm = this.#vm;
    const method = this.#inside.getProp(name);
    const text = vm.callFunction(method, vm.undefined, ...args).consume(String);
    for (const handle of [method, ...args]) handle.dispose();
    return text;
  }

  #noteRejection(promise: number, reason: JSValueHandle | undefined): void {
    this.#rejections.get(promise)?.dispose();
    if (reason) this.#rejections.set(promise, reason.dup());
    else this.#rejections.delete(promise);
  }

  #logRejections(): void {
    for (const reason of [...this.#rejections.values()]) {
      if (this.#ending) return;
      this.#log(`Nothing awaited or caught this: ${this.#invoke('show', reason.dup())}`);
    }
  }

  #log(text: string): void {
    if (this.#takeOutput(text, 'logged')) this.post({ type: 'log', text });
  }

  #fail(message: string, stack = ''): void {
    const short = message.length > MOST_MESSAGE_CHARS;
    const shown = short ? `${startOf(message, MOST_MESSAGE_CHARS)}…` : message;
    this.#ending ??= { failure: { message: shown, line: lineIn(stack) } };
  }

  #failWith(error: unknown): void {
    const { limits } = this.job;
    if (error instanceof SourceError) {
      this.#ending ??= { failure: { message: error.message, line: error.line } };
      return;
    }
    const { name, message, stack } = error instanceof Error ? error : new Error(String(error));
    if (this.#mustStop()) this.#fail(overTime(limits), stack);
    // With no room for the error itself, QuickJS throws null.
    else if (/out of memory|^null$|malloc/.test(message)) this.#fail(overMemory(limits), stack);
    else this.#fail(`${name}: ${message}`, stack);
  }

  /** Counts output, and past the limit ends the script with as much of the text as fits. */
  #takeOutput(text: string, verb: string, mostShown = Infinity): boolean {
    const { outputChars } = this.job.limits;
    const room = outputChars - this.#outputChars;
    this.#outputChars += Math.max(text.length, LEAST_LINE_CHARS);
    if (this.#outputChars <= outputChars) return true;
    this.post({ type: 'log', text: `${startOf(text, Math.min(room, mostShown))}…` });
    this.#fail(
      `The script ${verb} too much: its output limit is ${outputChars} characters, and the rest was cut. Filter or sum up in the script.`,
    );
    return false;
  }

  #outside(): JSValueHandle {
    const vm = this.#vm;
    const outside: Outside = {
      call: (id, name, args, stack) => {
        if (args.length > MOST_DATA_CHARS) {
          const message = `The arguments of a call pass the limit of ${MOST_DATA_CHARS} characters. Send less at a time.`;
          return this.#fail(message, stack);
        }
        // The guest counts too, but shares its realm with the script.
        const { calls, callsAtOnce } = this.job.limits;
        if (id !== ++this.#calls || id > calls || this.#pending.size >= callsAtOnce)
          return this.#fail('The script interfered with the counting of its calls.', stack);
        this.#pending.add(id);
        const line = lineIn(stack);
        this.post({ type: 'call', id, name: name.slice(0, MOST_NAME_CHARS), args, line });
      },
      queued: (count) => {
        this.#unsent = count;
      },
      log: (text) => this.#log(text),
      finish: (returned, media) => {
        this.#logRejections();
        if (media.length > MOST_DATA_CHARS)
          this.#fail(`The images and audio pass the limit of ${MOST_DATA_CHARS} characters.`);
        if (!this.#ending && this.#takeOutput(returned, 'returned', MOST_MESSAGE_CHARS))
          this.#ending = { returned, media };
      },
      fail: (message, stack) => this.#fail(message, stack),
    };
    const handle = vm.newObject();
    for (const [name, method] of Object.entries(outside)) {
      const bound = vm.newFunction(name, (...args) => {
        const values = args.map((arg) => (arg.isNumber ? arg.toNumber() : arg.toString()));
        // QuickJS asks only now and then whether to stop, so a script runs on a little past its end.
        if (!this.#ending) Reflect.apply(method, undefined, values);
        return vm.undefined;
      });
      handle.setProp(name, bound);
    }
    return handle;
  }
}

function lineIn(stack: string): number | undefined {
  const line = /[( ]script:(\d+)/.exec(stack.slice(0, 10_000))?.[1];
  return line === undefined ? undefined : Number(line);
}
