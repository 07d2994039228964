import { type Caller, type ListedTool, publicName, type ReadRequest } from '@toolyard/core';
import { Pattern, type Subject } from './pattern.js';

/** Who may use what. Each entry of a list is a namespace, `namespace__tool` or a bare tool name. */
export interface AccessRules {
  /**
   * By role, with `*` for every caller. Once given, a caller has only what one of its roles allows
   * and none of them denies. The host itself is not bound by roles.
   */
  roles?: Readonly<Record<string, { allow?: readonly string[]; deny?: readonly string[] }>>;
  /** For every caller and the host. `deny` wins over `ask`, and `ask` over `allow`. */
  tools?: {
    /** For a tool that no list names. Default `allow`. */
    default?: 'allow' | 'ask' | 'deny';
    allow?: readonly string[];
    ask?: readonly string[];
    deny?: readonly string[];
  };
}

type Permission = 'allow' | 'ask' | 'deny';
type Roles = Pick<Caller, 'roles'> | undefined;
type Lists = Record<Permission, Pattern[]>;

/** One set of rules, ready to be asked. */
export class Rules {
  readonly #roles: Map<string, Lists> | undefined;
  readonly #tools: Lists;
  readonly #default: Permission;
  readonly #known = new WeakMap<ListedTool, Map<Pattern[], boolean>>();

  constructor({ roles, tools = {} }: AccessRules) {
    this.#roles = roles && new Map(Object.entries(roles).map(([name, it]) => [name, compile(it)]));
    this.#tools = compile(tools);
    this.#default = tools.default ?? 'allow';
  }

  /** Whether the caller's roles give it this tool. */
  grants(caller: Roles, tool: ListedTool): boolean {
    return this.#byRoles(caller, (patterns, list) => this.#lists(patterns, list, tool));
  }

  /** Whether the caller's roles give it this resource, prompt or text of instructions. */
  grantsRead({ kind, extension, name, caller }: ReadRequest): boolean {
    return this.#byRoles(caller, (patterns, list) =>
      patterns.some((pattern) => {
        if (kind === 'prompt') return pattern.matches(subjectOf(extension, name));
        // Instructions explain the tools, so whoever has some of those has them too.
        if (kind === 'instructions' && list === 'allow' && pattern.touches(extension)) return true;
        return pattern.covers(extension);
      }),
    );
  }

  /** What applies to this tool, whoever calls it. */
  permission(tool: ListedTool): Permission {
    if (this.#lists(this.#tools.deny, 'deny', tool)) return 'deny';
    if (this.#lists(this.#tools.ask, 'ask', tool)) return 'ask';
    return this.#lists(this.#tools.allow, 'allow', tool) ? 'allow' : this.#default;
  }

  #byRoles(caller: Roles, hits: (patterns: Pattern[], list: Permission) => boolean): boolean {
    if (!caller || !this.#roles) return true;
    const held = ['*', ...(caller.roles ?? [])].flatMap((role) => this.#roles?.get(role) ?? []);
    return held.some((it) => hits(it.allow, 'allow')) && !held.some((it) => hits(it.deny, 'deny'));
  }

  /** Remembered for each tool, because every call asks. */
  #lists(patterns: Pattern[], list: Permission, tool: ListedTool): boolean {
    if (patterns.length === 0) return false;
    const answers = this.#known.get(tool) ?? new Map<Pattern[], boolean>();
    let answer = answers.get(patterns);
    if (answer === undefined) {
      const subjects = subjectsOf(tool, list);
      answer = patterns.some((pattern) => subjects.some((subject) => pattern.matches(subject)));
      this.#known.set(tool, answers.set(patterns, answer));
    }
    return answer;
  }
}

/** Another version of a tool is judged as that tool, but cannot shed a limit on its own name. */
function subjectsOf(tool: ListedTool, list: Permission): Subject[] {
  const base = tool._meta?.['toolyard/version_of'];
  if (typeof base !== 'string') return [tool];
  const judged = subjectOf(tool.extension, base);
  const bare =
    tool.name === publicName(tool.extension, tool.originalName) ? [] : [{ ...judged, name: base }];
  return [judged, ...bare, ...(list === 'allow' ? [] : [tool])];
}

function subjectOf(extension: string, originalName: string): Subject {
  return { extension, originalName, name: publicName(extension, originalName) };
}

function compile(lists: Partial<Record<Permission, readonly string[]>>): Lists {
  const patterns = (list: Permission) =>
    (lists[list] ?? []).map((text) => new Pattern(text, list !== 'allow'));
  return { allow: patterns('allow'), ask: patterns('ask'), deny: patterns('deny') };
}
