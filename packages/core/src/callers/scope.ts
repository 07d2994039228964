import { dispatch } from '../calls/dispatch.js';
import type { Attachment, ListOptions, Scope, ScopeOptions } from '../contract/index.js';
import type { Core } from '../core.js';
import { copyCaller } from '../owners.js';
import { ToolyardError } from '../toolyard-error.js';
import { openScope } from './open-scope.js';

/** A manager's methods, each bound to one caller and session. */
export function createScope(
  manager: Attachment['manager'],
  core: Core,
  options: ScopeOptions,
): Scope {
  const given = options.caller;
  const caller = given && Object.freeze(copyCaller(given));
  const session = options.session ?? crypto.randomUUID();
  const leave = openScope(core, { ...options, caller, session });
  /** What ends each of its listeners and subscriptions. */
  const endings = new Set<() => unknown>();
  let closing: Promise<void> | undefined;

  function own<Options extends ListOptions>(given: Options | undefined): Options & ListOptions {
    if (closing) throw new ToolyardError('UNAVAILABLE', 'The scope is closed. Make a new one.');
    return Object.assign({}, given, { caller, session });
  }

  function untilClosed<Result>(end: () => Result): () => Result {
    endings.add(end);
    return () => {
      endings.delete(end);
      return end();
    };
  }

  async function close(): Promise<void> {
    // A subscription to an instance that is gone has nothing left to undo.
    const ending = Promise.allSettled([...endings].map((end) => end()));
    endings.clear();
    await Promise.all([leave(), ending]);
  }

  const scope: Scope = {
    caller,
    session,
    get model() {
      return manager.model;
    },
    get toolsVersion() {
      return manager.toolsVersion;
    },
    status: (options) => manager.status(own(options)),
    listTools: async (options) => manager.listTools(own(options)),
    callTool: async (name, args, options) => manager.callTool(name, args, own(options)),
    dispatchToolCall: (name, args, options = {}) =>
      dispatch(options, (heard) => scope.callTool(name, args, heard)),
    startTask: async (name, args, options) => manager.startTask(name, args, own(options)),
    getTask: async (handle, options) => manager.getTask(handle, own(options)),
    waitForTask: async (handle, options) => manager.waitForTask(handle, own(options)),
    cancelTask: async (handle, options) => manager.cancelTask(handle, own(options)),
    listResources: async (options) => manager.listResources(own(options)),
    listResourceTemplates: async (options) => manager.listResourceTemplates(own(options)),
    readResource: async (uri, options) => manager.readResource(uri, own(options)),
    async subscribeResource(uri, options) {
      const unsubscribe = await manager.subscribeResource(uri, own(options));
      if (closing) await unsubscribe();
      return Object.assign(untilClosed(unsubscribe), { extension: unsubscribe.extension });
    },
    listPrompts: async (options) => manager.listPrompts(own(options)),
    getPrompt: async (name, args, options) => manager.getPrompt(name, args, own(options)),
    complete: async (request, options) => manager.complete(request, own(options)),
    listInstructions: async (options) => manager.listInstructions(own(options)),
    on: (event, listener, options) => untilClosed(manager.on(event, listener, own(options))),
    close() {
      closing ??= close();
      return closing;
    },
    [Symbol.asyncDispose]: () => scope.close(),
  };
  return scope;
}
