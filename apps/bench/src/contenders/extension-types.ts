import { fileURLToPath } from 'node:url';
import { platformTool } from '@toolyard/transport-platform';
import { createToolyard, type ToolyardOptions } from 'toolyard';
import * as z from 'zod';
import type { Open } from '../trial/contender.js';
import { managerContender } from '../trial/manager-contender.js';

const description = 'Gives the text back.';
const pathOf = (relative: string) => fileURLToPath(new URL(relative, import.meta.url));
const entry = (bench: object) => ({ extensions: { bench } });
const echo = platformTool({
  name: 'echo',
  description,
  input: z.object({ text: z.string() }),
  run: ({ text }) => text,
});

const setups: Record<string, ToolyardOptions> = {
  platform: {
    config: entry({ type: 'platform' }),
    platforms: [{ name: 'bench', description, create: () => ({ tools: [echo] }) }],
  },
  builtin: {
    config: entry({ type: 'builtin' }),
    builtins: [
      {
        name: 'bench',
        description,
        create: async () => (await import('../servers/sdk-echo.js')).sdkEcho(),
      },
    ],
  },
  stdio: {
    config: entry({
      type: 'stdio',
      cmd: process.execPath,
      args: [pathOf('../servers/sdk-server.js')],
    }),
  },
  plugin: { config: { plugins: { paths: [pathOf('../../plugin')] } } },
};

/** Toolyard with one echo tool, of the type that the variant names. */
export const open: Open = async ({ variant = '' }) => {
  const contender = managerContender(await createToolyard(setups[variant]));
  return { ...contender, tool: () => contender.tool('bench', 'echo') };
};
