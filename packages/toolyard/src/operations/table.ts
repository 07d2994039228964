import type { Operation, OperationContext } from './operation.js';

interface Row {
  /** Loads its code, which only the process that runs it needs. */
  load(): Promise<Operation<never, unknown>>;
  /** A manager that is made for it starts an extension only when that is used. */
  lazy?: boolean;
}

const ROWS = {
  list: { load: async () => (await import('./list.js')).list },
  listOne: { load: async () => (await import('./list.js')).list, lazy: true },
  resources: { load: async () => (await import('./list.js')).resources, lazy: true },
  prompts: { load: async () => (await import('./list.js')).prompts, lazy: true },
  describe: { load: async () => (await import('./describe.js')).describe, lazy: true },
  types: { load: async () => (await import('./types.js')).types },
  read: { load: async () => (await import('./read.js')).read, lazy: true },
  prompt: { load: async () => (await import('./prompt.js')).prompt, lazy: true },
  call: { load: async () => (await import('./call.js')).call, lazy: true },
  startTask: { load: async () => (await import('./task.js')).start, lazy: true },
  getTask: { load: async () => (await import('./task.js')).get, lazy: true },
  waitForTask: { load: async () => (await import('./task.js')).wait, lazy: true },
  cancelTask: { load: async () => (await import('./task.js')).cancel, lazy: true },
  wire: { load: async () => (await import('./wire.js')).wire, lazy: true },
  search: { load: async () => (await import('./search.js')).search },
  run: { load: async () => (await import('./run.js')).run },
  exec: { load: async () => (await import('./exec.js')).exec, lazy: true },
  pending: { load: async () => (await import('./approve.js')).pending },
  approve: { load: async () => (await import('./approve.js')).approve },
} satisfies Record<string, Row>;

/** The name of an operation. */
export type OperationName = keyof typeof ROWS;
type Named<Name extends OperationName> = Awaited<ReturnType<(typeof ROWS)[Name]['load']>>;
export type RequestOf<Name extends OperationName> = Parameters<Named<Name>>[0];
export type AnswerOf<Name extends OperationName> = Awaited<ReturnType<Named<Name>>>;

export function isOperation(name: string): name is OperationName {
  return Object.hasOwn(ROWS, name);
}

export function isLazy(name: OperationName): boolean {
  const row: Row = ROWS[name];
  return row.lazy ?? false;
}

/** Runs an operation in this process. The request must be one of its own. */
export async function runOperation(
  name: OperationName,
  request: unknown,
  context: OperationContext,
): Promise<unknown> {
  const row: Row = ROWS[name];
  return (await row.load())(request as never, context);
}
