import {
  type CallOptions,
  type ExtensionManager,
  identityKey,
  type JsonObject,
  type JsonObjectLike,
  type ListedTool,
  type ListOptions,
  messageOf,
  type ToolResult,
  ToolyardError,
} from '@toolyard/core';
import { untilAborted } from '@toolyard/core/timing';
import { isForModel } from '@toolyard/sdk';
import { toolSignatures } from '@toolyard/sdk/typescript';
import { createSearch, searchTool, type ToolSearch } from '@toolyard/search';
import { RUN_CODE, SEARCH_TOOLS } from './code-mode-tools.js';
import { MOST_CODE_CHARS, readLimits, type ScriptLimits } from './limits.js';
import type { Ending } from './messages.js';
import { type ScriptCall, ScriptCalls, type ScriptLine } from './script-calls.js';
import { describeCalls, scriptResult } from './script-result.js';
import { ThreadPool } from './thread-pool.js';

/** A manager, or a scope with its caller and session. */
type ToolSource = Pick<ExtensionManager, 'listTools' | 'callTool'> & Readonly<ListOptions>;

interface CodeView extends Pick<ExtensionManager, 'listTools'> {
  /** It has tools of its own, so the declarations of `toolyard types` do not apply to it. */
  callTool(name: string, args?: JsonObjectLike, options?: CallOptions): Promise<ToolResult>;
}

/** Options of code mode. */
export interface CodeModeOptions {
  /** What answers `search_tools`. Default: keywords over the same manager. */
  search?: ToolSearch;
  /** What scripts may use up. */
  limits?: ScriptLimits;
  /** Hears of each call of a script when it starts and when it ends. Default none. */
  onCall?: (call: ScriptCall) => void;
  /** Hears each line that a script logs, as it does. Secrets are not masked. Default none. */
  onConsole?: (line: ScriptLine) => void;
}

const TOOLS = Object.freeze([RUN_CODE, SEARCH_TOOLS]);
/** Listing starts every lazy extension, so it is done only for a script that looks at `tools` itself. */
const LOOKS_AT_TOOLS = /\btools\b(?!\s*[.[])/;

/** One for the process: a host makes a view for each conversation, and the bound must hold over all. */
const pool = new ThreadPool();

/**
 * A view of a manager that lists only `search_tools` and `run_code`. Each call of a script goes
 * through the manager with the options of `run_code`, so guards and middleware apply.
 */
export function codeMode(manager: ToolSource, settings: CodeModeOptions = {}): CodeView {
  const { search = createSearch(manager), onCall, onConsole } = settings;
  const limits = readLimits(settings.limits);

  async function runCode(code: string, options: CallOptions): Promise<ToolResult> {
    const { caller, session, signal, toolFilter = () => true } = options;
    const logs: string[] = [];
    const calls = new ScriptCalls({
      callTool: (...call) => manager.callTool(...call),
      options,
      // A result is there as bytes, as a string and as objects.
      mostResultChars: limits.memoryBytes / 4,
      onCall,
      onConsole,
    });
    let ending: Ending;
    try {
      const listed = LOOKS_AT_TOOLS.test(code)
        ? await untilAborted(signal, manager.listTools({ caller, session }))
        : [];
      const names = listed.filter((tool) => isForModel(tool) && toolFilter(tool)).map(nameOf);
      const log = (text: string): void => {
        logs.push(text);
        calls.tellLogged(text);
      };
      const host = { call: calls.call, log };
      ending = await pool.use(identityKey(caller), limits, signal, (thread) =>
        thread.run({ code, names, limits }, host, signal),
      );
    } catch (error) {
      if (!signal?.aborted && !(error instanceof ToolyardError && error.code === 'QUOTA_EXCEEDED'))
        throw error;
      ending = { failure: { message: messageOf(error) } };
    }
    await calls.end();
    if (!signal?.aborted) return scriptResult({ code, ending, logs, calls: calls.records });
    const message = `The script was cancelled.\n${describeCalls(calls.records)}`.trim();
    throw new ToolyardError('CANCELLED', message, { cause: signal.reason });
  }

  return {
    listTools: async () => TOOLS,
    async callTool(name, args = {}, given = {}) {
      // The search may be one of the whole manager, which knows nothing of a scope.
      const { caller, session } = manager.session === undefined ? given : manager;
      // A copy, since a host may change its object while the script runs.
      const options = { ...given, caller: caller && { ...caller }, session };
      if (name === SEARCH_TOOLS.name)
        return signaturesOf(await searchTool.find(search, args, options));
      if (name === RUN_CODE.name) return runCode(codeIn(args), options);
      // A host that passes on the calls of an app says so with a `toolFilter` of its own.
      return manager.callTool(name, args, { ...given, toolFilter: given.toolFilter ?? isForModel });
    },
  };
}

function nameOf({ name }: { name: string }): string {
  return name;
}

function codeIn({ code }: JsonObject): string {
  if (typeof code !== 'string') {
    const message = 'run_code takes "code", a string: the body of an async function.';
    throw new ToolyardError('INVALID_ARGUMENTS', message);
  }
  if (code.length <= MOST_CODE_CHARS) return code;
  const message = `The script has ${code.length} characters. Shorten it to at most ${MOST_CODE_CHARS}.`;
  throw new ToolyardError('TOO_LARGE', message);
}

function signaturesOf(tools: readonly ListedTool[]): ToolResult {
  const text = tools.length > 0 ? toolSignatures(tools) : 'Nothing matched. Try other words.';
  return { content: [{ type: 'text', text }] };
}
