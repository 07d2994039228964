import type { ListedTool } from '@toolyard/core';
import { searchTool } from '@toolyard/search';

// Here it answers with signatures in a text, so it has no output schema.
const { outputSchema: _, ...definition } = searchTool.definition;

export const SEARCH_TOOLS: ListedTool = Object.freeze({
  ...definition,
  description:
    'Finds tools for a task among many that are not listed here, and gives their TypeScript signatures. Use it before concluding that something cannot be done, then call them with run_code.',
});

export const RUN_CODE: ListedTool = Object.freeze({
  name: 'run_code',
  originalName: 'run_code',
  extension: 'toolyard',
  description: [
    'Runs a script that calls the tools which search_tools found, as `await tools.NAME({ ... })`.',
    'A call gives { content, structuredContent?, isError? }: check isError. It throws if it is refused.',
    'You see only what the script returns or logs, so chain calls and filter data in it.',
    'Return an image part to see the image.',
    'It has no network, files, timers or imports, and keeps nothing for the next script.',
  ].join(' '),
  inputSchema: {
    type: 'object',
    properties: {
      code: {
        type: 'string',
        description: 'The body of an async function, in JavaScript or TypeScript.',
      },
    },
    required: ['code'],
  },
  annotations: { readOnlyHint: false, destructiveHint: true, openWorldHint: true },
});
