import { writeFile } from 'node:fs/promises';
import { runNode } from '../trial/command-line.js';
import type { Open } from '../trial/contender.js';

/** What any command that is written for Node must spend: a module that only prints the answer. */
export const open: Open = async () => {
  await writeFile('echo.mjs', "console.log('Echo:', process.argv[2]);");
  return {
    list: async () => [],
    tool: async () => (args) => runNode(['echo.mjs', String(args.message)]),
    close: async () => undefined,
  };
};
