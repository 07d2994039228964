import { MAX_DOUBTFUL } from './arguments.js';
import type { Invocation, UnreadPart } from './command-reading.js';
import type { Assignment } from './cut-assignments.js';
import { looksLikeVariable } from './guess-runs.js';
import type { Run, Scope } from './program.js';
import { readCode } from './read-code.js';
import { readProgram } from './read-program.js';
import { readScript } from './read-script.js';
import { textsOf, type Word } from './word.js';

const MAX_DEPTH = 32;
const MAX_STEPS = 2000;
const MAX_SCRIPT_LENGTH = 65_536;
/** The shell parser's work grows with the square of the nesting. */
const MAX_OPENINGS = 200;
const TOO_LARGE = 'The command is too long or too nested to be read.';

/** Follows what a command runs, within the limits, and collects what it finds. */
export class Walk {
  readonly invocations: Invocation[] = [];
  readonly assignments: Assignment[] = [];
  readonly unread: UnreadPart[] = [];
  /** Each wrapper sees the words of those inside it, and a word needs only one guess of each kind. */
  readonly #started = new Map<Word | undefined, readonly Word[]>();
  readonly #searched = new Set<Word>();
  /** What the programs so far take their commands from, other than their arguments. */
  readonly #inputs: string[] = [];
  #steps = 0;
  #scriptLength = 0;

  async follow(run: Run, scope: Scope, depth: number): Promise<void> {
    if ('input' in run)
      return void this.#inputs.push(scope.foundIn === 'command' ? run.input : 'other');
    if ('assignment' in run) {
      const counts = scope.foundIn === 'command' || looksLikeVariable(run.assignment.name);
      return void (counts && this.assignments.push(run.assignment));
    }
    const words = wordsOf(run);
    if (words.length === 0 || this.#isRepeat(run, scope)) return;
    if (depth > MAX_DEPTH || ++this.#steps > MAX_STEPS) return this.#giveUp(words);
    if ('command' in run) return this.#command(run.command, scope, depth + 1);
    if ('script' in run) return this.#script(run.script, run.parameters ?? [], scope, depth + 1);
    if ('code' in run) return this.#code(run.code, scope, depth + 1);
    const { text } = run.text;
    // A text that the shell parser gives back unchanged has to be taken apart another way.
    if (text === scope.within || /^\s*[[{]+\s*["']/.test(text)) {
      return this.#code(text, scope, depth + 1);
    }
    return this.#script([run.text], [], { ...scope, within: text }, depth + 1);
  }

  #isRepeat(run: Run, { foundIn }: Scope): boolean {
    if ('text' in run) return this.#searched.size === this.#searched.add(run.text).size;
    if (!('command' in run)) return false;
    const { command } = run;
    const earlier = this.#started.get(command[0]);
    this.#started.set(command[0], command);
    return foundIn !== 'command' && command.every((word, at) => word === earlier?.[at]);
  }

  async #command(words: readonly Word[], scope: Scope, depth: number): Promise<void> {
    const { invocation, runs, guesses, inner } = readProgram(words, scope);
    this.invocations.push(invocation);
    if (invocation.doubtful.length > MAX_DOUBTFUL) this.#giveUp(words);
    // In code, each program that matters is found by its own name.
    const inCode = scope.foundIn === 'code';
    for (const next of runs)
      if (!inCode || 'assignment' in next) await this.follow(next, inner, depth);
    if (inCode) return;
    for (const next of guesses) await this.follow(next, { ...inner, foundIn: 'arguments' }, depth);
  }

  async #code(text: string, scope: Scope, depth: number): Promise<void> {
    for (const run of readCode(text)) await this.follow(run, { ...scope, foundIn: 'code' }, depth);
  }

  async #script(script: readonly Word[], parameters: readonly Word[], scope: Scope, depth: number) {
    const text = textsOf(script).join(' ');
    const isCertain = scope.foundIn === 'command';
    // What only may be a script is no cause for doubt unless its words name a program that matters.
    const cannotRead = (part: UnreadPart) => {
      if (isCertain) this.unread.push(part);
      return this.#code(part.text, scope, depth);
    };
    const tooLarge = () =>
      isCertain ? this.#giveUp([...script, ...parameters]) : this.#code(text, scope, depth);
    const length = this.#scriptLength + text.length;
    if (length > MAX_SCRIPT_LENGTH || text.split(/[({]/).length > MAX_OPENINGS) return tooLarge();
    this.#scriptLength = length;

    const [invocationsBefore, inputsBefore] = [this.invocations.length, this.#inputs.length];
    try {
      for await (const found of readScript(script, parameters, scope)) {
        if ('reason' in found) await cannotRead(found);
        else await this.follow(found.run, found.scope, depth);
      }
    } catch (error) {
      // The shell parser recurses, and so may run out of stack.
      if (!(error instanceof RangeError)) throw error;
      await tooLarge();
    }
    const inputs = this.#inputs.splice(inputsBefore);
    if (inputs.includes('script') && /[|<]/.test(text)) {
      return cannotRead({ reason: 'A shell of the command runs whatever it is fed.', text });
    }
    // What the script prints may be what one of its programs goes on to run.
    if (inputs.length === 0) return;
    for (const { program, operands } of this.invocations.slice(invocationsBefore)) {
      if (program === 'echo') await this.#code(operands.join(' '), scope, depth);
    }
  }

  #giveUp(words: readonly Word[]): void {
    this.unread.push({ reason: TOO_LARGE, text: textsOf(words).join(' ') });
  }
}

function wordsOf(run: Exclude<Run, { input: unknown } | { assignment: unknown }>): readonly Word[] {
  if ('command' in run) return run.command;
  if ('script' in run) return [...run.script, ...(run.parameters ?? [])];
  return ['text' in run ? run.text : { text: run.code }];
}
