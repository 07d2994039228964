import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { openShell, type Shell } from './shell.js';
import { type CommandStep, isAsShown, type Step } from './steps.js';

/** Where a reader works. */
export interface Desk {
  folder: string;
  env: NodeJS.ProcessEnv & { HOME: string };
}

/**
 * Does each step, and rejects at the first that does not go as the page says. A command must
 * succeed, unless the page goes on to show its status with `echo $?`.
 */
export async function follow(steps: readonly Step[], { folder, env }: Desk): Promise<void> {
  const shell = openShell(folder, env);
  for (const [index, step] of steps.entries()) {
    if ('path' in step) {
      const path = resolve(folder, step.path.replace(/^~/, env.HOME));
      mkdirSync(dirname(path), { recursive: true });
      writeFileSync(path, step.text);
      continue;
    }
    const { output, status } = await type(shell, step);
    const place = `Line ${step.line}: ${step.command}`;
    if (status !== 0 && !showsStatus(steps[index + 1])) {
      throw new Error(`${place}\nexited with ${status}, and printed:\n${output}`);
    }
    if (step.shown !== undefined && !isAsShown(output, step.shown)) {
      throw new Error(`${place}\nprinted:\n${output}\nbut the page shows:\n${step.shown}`);
    }
  }
}

/** Like a reader, it lets a job in the background print its first line before it goes on. */
async function type(shell: Shell, { command, shown }: CommandStep) {
  const result = await shell.run(command);
  if (command.endsWith('&') && shown && !result.output) result.output = await shell.nextLine();
  return result;
}

function showsStatus(step: Step | undefined): boolean {
  return step !== undefined && 'command' in step && step.command === 'echo $?' && !!step.shown;
}
