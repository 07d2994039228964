/** One program that a command would run. Wrappers count, as well as what they wrap. */
export interface Invocation {
  /** Its usual name and subcommand: `npm exec` for `C:\node\NPM.CMD x`. */
  program: string;
  /** Whether the reader knows it. If not, all its arguments are `operands`, and it may run any of them. */
  known: boolean;
  /**
   * Where it stands: in the `command` as that was understood, among `arguments` that their program
   * may or may not run, or in `code` such as JSON, whose words were only told apart.
   */
  foundIn: 'command' | 'arguments' | 'code';
  /** The values of its flags, by flag. A switch has the empty value. */
  flags: ReadonlyMap<string, readonly string[]>;
  /** The words after flags that are not known: each is either that flag's value or an operand. */
  doubtful: readonly string[];
  /** Its other arguments. */
  operands: readonly string[];
  /** The variables that the command has set by then. */
  env: Readonly<Record<string, string>>;
  /** The folders that the command has changed into by then, in order. */
  folders: readonly string[];
}

/** A part of a command that could not be understood. */
export interface UnreadPart {
  /** Why, in a sentence that quotes nothing. */
  reason: string;
  /** The part itself, which may hold secrets. */
  text: string;
}

/** What a command would do, as far as its words say. */
export interface CommandReading {
  /** The programs, outermost first. Where words can be read in two ways, both readings are here. */
  invocations: readonly Invocation[];
  /** The names of the variables that it sets, at any depth. */
  assigned: readonly string[];
  /** What may run or set more than the lists above say. */
  unread: readonly UnreadPart[];
  /**
   * The command with its assignments to these variables cut out. One that cannot be cut without
   * changing what the rest means stays, so read the result again to be sure.
   */
  without(names: readonly string[]): string[];
}
