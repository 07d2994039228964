import { MAX_DOUBTFUL } from './arguments.js';
import type { CommandReading, Invocation, UnreadPart } from './command-reading.js';
import { type Assignment, cutAssignments } from './cut-assignments.js';
import type { Run, Scope } from './program.js';
import { readProgram } from './read-program.js';
import { readScript } from './read-script.js';
import { textsOf } from './word.js';

const MAX_DEPTH = 32;
const MAX_STEPS = 2000;
const MAX_SCRIPT_LENGTH = 65_536;
/** The shell parser's work grows with the square of the nesting. */
const MAX_OPENINGS = 200;
const TOO_LARGE = 'The command is too long or too nested to be read.';

/**
 * Reads a program and its arguments through wrappers and shell scripts, and runs nothing. Whatever
 * is past a limit is reported as unread.
 */
export async function readCommand(command: readonly string[]): Promise<CommandReading> {
  const invocations: Invocation[] = [];
  const assignments: Assignment[] = [];
  const unread: UnreadPart[] = [];
  let steps = 0;
  let scriptLength = 0;

  async function follow(run: Run, scope: Scope, depth: number): Promise<void> {
    if ('assignment' in run) return void assignments.push(run.assignment);
    const words = 'command' in run ? run.command : [...run.script, ...(run.parameters ?? [])];
    const giveUp = () => void unread.push({ reason: TOO_LARGE, text: textsOf(words).join(' ') });
    if (words.length === 0) return;
    if (depth > MAX_DEPTH || ++steps > MAX_STEPS) return giveUp();
    if ('command' in run) {
      const { invocation, runs, inner } = readProgram(run.command, scope);
      invocations.push(invocation);
      if (invocation.doubtful.length > MAX_DOUBTFUL) giveUp();
      for (const next of runs) await follow(next, inner, depth + 1);
      return;
    }
    const text = textsOf(run.script).join(' ');
    scriptLength += text.length;
    if (scriptLength > MAX_SCRIPT_LENGTH || text.split(/[({]/).length > MAX_OPENINGS) {
      return giveUp();
    }
    try {
      for await (const found of readScript(run.script, run.parameters ?? [], scope)) {
        if ('reason' in found) unread.push(found);
        else await follow(found.run, found.scope, depth + 1);
      }
    } catch (error) {
      // The shell parser recurses, and so may run out of stack.
      if (!(error instanceof RangeError)) throw error;
      giveUp();
    }
  }

  const words = command.map((text) => ({ text }));
  await follow({ command: words }, { env: {}, folders: [] }, 0);
  return {
    invocations,
    assigned: [...new Set(assignments.map(({ name }) => name))],
    unread,
    without: (names) =>
      cutAssignments(
        words,
        assignments.filter(({ name }) => names.includes(name)),
      ),
  };
}
