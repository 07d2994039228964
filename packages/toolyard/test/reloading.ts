import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { type CallOptions, memoryStore } from '@toolyard/core';
import { onTestFinished } from 'vitest';
import { scratchFolder } from '../../../test-support/scratch.js';
import { createToolyard, type ToolyardOptions } from '../src/index.js';
import { sample } from './serve-project.js';

/** A Toolyard with the real server `a` and these sections, and the means to hold calls over a reload. */
export async function reloading(sections: object = {}, options: ToolyardOptions = {}) {
  const configOf = (given: object) => ({ extensions: { a: sample() }, ...given });
  const warnings: string[] = [];
  const toolyard = await createToolyard({
    config: configOf(sections),
    store: memoryStore(),
    onUnheardWarning: ({ message }) => warnings.push(message),
    ...options,
  });
  onTestFinished(() => toolyard.close());
  await toolyard.ready();

  async function text(name: string, args = {}, callOptions: CallOptions = {}): Promise<string> {
    return String((await toolyard.callTool(name, args, callOptions)).content[0]?.text);
  }

  /** Resolves once a call has reached the server, with the function that lets it finish. */
  async function hold(extension = 'a'): Promise<() => Promise<string>> {
    const pid = Number(await text(`${extension}__pid`));
    let answer: Promise<string>;
    await new Promise((onProgress, reject) => {
      answer = text(`${extension}__wait`, {}, { onProgress });
      answer.catch(reject);
    });
    return () => {
      process.kill(pid, 'SIGUSR2');
      return answer;
    };
  }

  return {
    toolyard,
    warnings,
    text,
    hold,
    reload: (next: object = {}) => toolyard.reload(configOf(next)),
    outcome: (name: string, args = {}, callOptions: CallOptions = {}) =>
      toolyard.callTool(name, args, callOptions).then(
        () => 'ok',
        ({ code }) => code,
      ),
  };
}

/** Writes files into a new folder, and gives its path. */
export function folderOf(files: Record<string, string>): string {
  const folder = join(scratchFolder(), 'files');
  mkdirSync(folder);
  for (const [name, content] of Object.entries(files))
    writeFileSync(join(folder, name), content, { mode: 0o755 });
  return folder;
}
