import {
  type Attachment,
  type Guard,
  type ListContext,
  type ListedTool,
  ToolyardError,
} from '@toolyard/core';
import { type Ask, approvals } from './ask.js';
import { describeRemoved, visibleText, visibleTool } from './invisible-text.js';
import type { PendingChange } from './pins/pending-change.js';
import { Pins } from './pins/pins.js';
import { type AccessRules, Rules } from './rules.js';

const MAX_REMEMBERED_WARNINGS = 10_000;

/** Options of `accessControl`. */
export interface AccessControlOptions extends AccessRules {
  /** Asked before each call of a tool marked `ask`. Without it, such tools are denied. */
  ask?: Ask;
  /**
   * Withholds changed and added tools until they are approved. `true` trusts an extension's first
   * list; `strict` does not. Default false.
   */
  pin?: boolean | 'strict';
}

/** The guard, with the means to steer it while it runs. It serves one manager. */
export interface AccessControl extends Guard {
  /** Replaces the parts that are given, for every list and call from now on. */
  setRules(rules: AccessRules): void;
  /** Whether a call of this tool has to be approved, for a host with some clients that it cannot ask. */
  needsApproval?(tool: ListedTool): boolean;
  /** The tools that pinning withholds, also those that another manager with this store has seen. */
  pendingChanges(): Promise<PendingChange[]>;
  /** Approves these changes, and resolves with those that were still pending as shown. */
  approve(changes: readonly PendingChange[]): Promise<PendingChange[]>;
}

/** A guard for roles, approvals and pinned definitions, which also removes invisible text. */
export function accessControl(options: AccessControlOptions = {}): AccessControl {
  return reloadableAccess(options).guard;
}

/** The guard, and the way to give it another config while the host goes on holding it. */
export interface ReloadableAccess {
  guard: AccessControl;
  /** Throws for wrong rules. Nothing changes until the function that it returns is called. */
  prepare(next: Omit<AccessControlOptions, 'ask'>): () => void;
}

export function reloadableAccess(options: AccessControlOptions): ReloadableAccess {
  let { pin } = options;
  let given: AccessRules = { roles: options.roles, tools: options.tools };
  let rules = new Rules(given);
  let attachment: Attachment | undefined;
  let pins: Pins | undefined;
  const approve = options.ask && approvals(options.ask);
  const cleaned = new WeakMap<ListedTool, ListedTool>();
  const warned = new Set<string>();

  function warnOnce(message: string, extension: string): void {
    if (warned.has(message)) return;
    if (warned.size >= MAX_REMEMBERED_WARNINGS) warned.clear();
    attachment?.warn(message, extension);
    warned.add(message);
  }

  function refusal(caller: ListContext['caller'], tool: ListedTool): string | undefined {
    if (!rules.grants(caller, tool)) return `The caller's roles do not allow "${tool.name}".`;
    const permission = rules.permission(tool);
    if (permission === 'deny') return `"${tool.name}" is denied by guards.access.tools.`;
    if (permission === 'allow' || approve) return undefined;
    return `"${tool.name}" needs approval, and the host has no \`ask\` callback to get it.`;
  }

  function visible(tool: ListedTool): ListedTool {
    const removed: string[] = [];
    const result = cleaned.get(tool) ?? visibleTool(tool, removed);
    cleaned.set(tool, result);
    if (removed.length > 0) {
      warnOnce(describeRemoved(removed, `the definition of "${tool.name}"`), tool.extension);
    }
    return result;
  }

  const guard: AccessControl = {
    attach(attached) {
      attachment = attached;
      pins = new Pins(attached, () => pin !== 'strict');
    },
    async list(tools, context) {
      const { extension, caller, provisional, explain } = context;
      const unpinned = !pin || provisional || tools.length === 0;
      const withheld = unpinned ? undefined : await pins?.withheld(tools, context);
      for (const reason of withheld?.values() ?? []) warnOnce(reason, extension);
      return tools.flatMap((tool) => {
        const reason = refusal(caller, tool) ?? withheld?.get(tool.originalName);
        if (reason === undefined) return [visible(tool)];
        explain(tool, reason);
        return [];
      });
    },
    call(call) {
      const { tool } = call;
      const reason = refusal(call.caller, tool);
      if (reason) throw new ToolyardError('FORBIDDEN', reason, { extension: tool.extension });
      // A task was approved when it was started.
      return rules.permission(tool) === 'ask' && !call.resumed ? approve?.(call) : undefined;
    },
    read(request) {
      if (rules.grantsRead(request)) return;
      const { kind, extension } = request;
      const what = kind === 'instructions' ? 'the instructions' : `this ${kind}`;
      const message = `The caller's roles do not allow ${what} of "${extension}".`;
      throw new ToolyardError('FORBIDDEN', message, { extension });
    },
    instructions(text, { extension }) {
      const removed: string[] = [];
      const result = visibleText(text, removed);
      if (removed.length > 0) {
        warnOnce(describeRemoved(removed, `the instructions of "${extension}"`), extension);
      }
      return result;
    },
    setRules(changed) {
      rules = new Rules({ ...given, ...changed });
      given = { ...given, ...changed };
      attachment?.rulesChanged();
    },
    needsApproval(tool) {
      const name = tool._meta?.['toolyard/renamed_from'];
      return rules.permission(typeof name === 'string' ? { ...tool, name } : tool) === 'ask';
    },
    pendingChanges: async () => (pin && pins ? pins.pending() : []),
    async approve(changes) {
      warned.clear();
      return pin && pins ? pins.approve(changes) : [];
    },
  };

  function prepare({ roles, tools, pin: nextPin }: Omit<AccessControlOptions, 'ask'>) {
    const nextRules = new Rules({ roles, tools });
    return () => {
      given = { roles, tools };
      rules = nextRules;
      pin = nextPin;
      attachment?.rulesChanged();
    };
  }

  return { guard, prepare };
}
