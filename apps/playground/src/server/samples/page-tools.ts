import type { Tool } from '@toolyard/core';

/** The sample frontend tools. The page has code for the first two, and asks the user for the last. */
export const PAGE_TOOLS: Tool[] = [
  {
    name: 'page_info',
    description: 'Gives the language, time zone, theme and size of the browser window.',
    inputSchema: { type: 'object', properties: {} },
    annotations: { readOnlyHint: true },
  },
  {
    name: 'page_notify',
    description: 'Shows a notification in the corner of the page.',
    inputSchema: {
      type: 'object',
      properties: { message: { type: 'string', description: 'The text to show.' } },
      required: ['message'],
    },
  },
  {
    name: 'ask_user',
    description: 'Asks the person at the page a question, and gives their answer.',
    inputSchema: {
      type: 'object',
      properties: { question: { type: 'string' } },
      required: ['question'],
    },
  },
];
