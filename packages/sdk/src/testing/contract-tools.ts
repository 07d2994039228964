import type { JsonObject, Progress, Tool, ToolResult } from '@toolyard/core';

const TASK_TOOLS: Tool[] = [
  {
    ...define('job', 'Answers with its text once finish has been called.', { text: 'string' }),
    execution: { taskSupport: 'required' },
  },
  define('finish', 'Lets every job end.'),
];

/** The tools that the contract suite calls, ready to be served by any means. */
export interface ContractTools {
  /** The definitions as they are now. */
  list(): Tool[];
  /**
   * Runs one. Abort `signal` when word of a cancellation arrives, and send on each
   * progress. `credential` is what the request or its connection came with.
   */
  call(
    name: string,
    args: JsonObject,
    call: {
      signal: AbortSignal;
      progress(progress: Progress): void;
      credential?: string | undefined;
    },
  ): Promise<ToolResult>;
}

/** Makes the contract's tools for one connection. */
export function contractTools(connection: {
  /** Tells the transport that the list has changed. */
  toolsChanged(): void;
  /** Ends the connection as a failure would, with no answer to any call. */
  crash(): void;
  /** Adds `job`, which is to be run as a task, and `finish`, for the case `tasks`. Default false. */
  tasks?: boolean | undefined;
}): ContractTools {
  let grown = false;
  let begun = 0;
  let cancelled = 0;
  let finish: (() => void) | undefined;
  const finished = new Promise<void>((resolve) => {
    finish = resolve;
  });
  return {
    list: () => [
      define('echo', 'Answers with the text that it is given.', { text: 'string' }),
      define('add', 'Gives the sum of two numbers.', { a: 'number', b: 'number' }),
      define('fail', 'Runs and fails.'),
      define('count', 'Reports progress up to a number.', { to: 'number', label: 'string' }),
      define('wait', 'Reports progress once, then waits to be cancelled.'),
      define('begun', 'Says how many waits have begun.'),
      define('cancelled', 'Says how many waits were cancelled.'),
      define('credential', 'Answers with the credential that came with the call, in capitals.'),
      define('grow', 'Adds the tool extra.'),
      define('crash', 'Ends the connection without an answer.'),
      ...(connection.tasks ? TASK_TOOLS : []),
      ...(grown ? [define('extra', 'Exists only after grow.')] : []),
    ],
    async call(name, args, { signal, progress, credential = '' }) {
      switch (name) {
        case 'echo':
          return text(args.text);
        case 'add': {
          const sum = Number(args.a) + Number(args.b);
          return { ...text(sum), structuredContent: { sum } };
        }
        case 'fail':
          return { ...text('The tool failed on purpose.'), isError: true };
        case 'count':
          for (let step = 1; step <= Number(args.to); step++) {
            progress({ progress: step, total: Number(args.to), message: String(args.label) });
            // Yielding lets the reports of two calls interleave.
            await Promise.resolve();
          }
          return text(args.label);
        case 'wait':
          begun++;
          await new Promise((resolve) => {
            if (signal.aborted) resolve(undefined);
            signal.addEventListener('abort', resolve, { once: true });
            progress({ progress: 1 });
          });
          cancelled++;
          return text('cancelled');
        case 'job':
          await new Promise((resolve) => {
            signal.addEventListener('abort', resolve, { once: true });
            void finished.then(resolve);
          });
          if (signal.aborted) cancelled++;
          return text(args.text);
        case 'finish':
          finish?.();
          return text('finished');
        case 'begun':
          return text(begun);
        case 'credential':
          // A transport may mask the credential itself in its results.
          return text(credential.toUpperCase());
        case 'cancelled':
          return text(cancelled);
        case 'grow':
          grown = true;
          connection.toolsChanged();
          return text('grown');
        case 'extra':
          return text('extra');
        case 'crash':
          connection.crash();
          return new Promise(() => undefined);
        default:
          return { ...text(`There is no tool named ${name}.`), isError: true };
      }
    },
  };
}

function define(name: string, description: string, types: Record<string, string> = {}): Tool {
  const properties = Object.fromEntries(
    Object.entries(types).map(([key, type]) => [key, { type }]),
  );
  return {
    name,
    description,
    inputSchema: { type: 'object', properties, required: Object.keys(types) },
  };
}

function text(value: unknown): ToolResult {
  return { content: [{ type: 'text', text: String(value) }] };
}
