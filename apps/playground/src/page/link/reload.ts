import type { Api } from '../../server/api/api.js';

const ITEM = 'toolyard-reload-1';

/** The requests that go on while the page reloads, each with what the user would call it. */
const LASTING: { [Name in keyof Api]?: string } = {
  callTool: 'Call',
  startTask: 'Start a task of',
  readResource: 'Read',
  getPrompt: 'Get the prompt',
  createPlan: 'Make a plan',
  runPlan: 'Run the plan',
  runScript: 'Run the script',
  runDemo: 'Run a demo',
  saveEntry: 'Save an extension',
  importConfig: 'Add the pasted config',
  // The conversation shows how these go.
  chat: '',
  retryChat: '',
};

/** These run to their end, whatever the page asks. */
const UNSTOPPABLE: (keyof Api)[] = ['createPlan', 'runDemo', 'saveEntry', 'importConfig'];

/** How a page finds a request again. */
export interface Ticket {
  key: string;
  title: string;
  method: keyof Api;
}

/** What a page leaves to the next one in its tab. */
export interface Handover {
  session: string;
  tickets: Ticket[];
}

export function ticketFor(method: keyof Api, params: unknown): Ticket | undefined {
  const action = LASTING[method];
  if (action === undefined) return undefined;
  const { name, uri = '' }: { name?: unknown; uri?: unknown } = Object(params);
  return { key: crypto.randomUUID(), title: `${action} ${name ?? uri}`.trim(), method };
}

export function canBeCancelled({ method }: Ticket): boolean {
  return !UNSTOPPABLE.includes(method);
}

/** It is stored only between two pages, so a tab that is duplicated takes over nothing. */
export function takeHandover(): Handover {
  const stored = sessionStorage.getItem(ITEM);
  sessionStorage.removeItem(ITEM);
  return stored ? JSON.parse(stored) : { session: crypto.randomUUID(), tickets: [] };
}

export function leaveHandover(handover: Handover): void {
  sessionStorage.setItem(ITEM, JSON.stringify(handover));
}
