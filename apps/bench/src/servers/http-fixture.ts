import { once } from 'node:events';

/** One revision of each era: with a session, and without. */
export const REVISIONS = ['2025-11-25', '2026-07-28'] as const;
export type Revision = (typeof REVISIONS)[number];

/** The revision that the server speaks, and how it answers a call. It is also the path of its URL. */
export type HttpKind = `${Revision}/${'json' | 'streamed'}`;
export const HTTP_KINDS = REVISIONS.flatMap((revision): HttpKind[] => [
  `${revision}/json`,
  `${revision}/streamed`,
]);

/** What the HTTP fixture is started with. */
export interface HttpFixture {
  tools: number;
  /** One of each user's tools is in no other user's list. */
  ownTool?: boolean;
}

/** Starts the HTTP fixture or the relay, and gives its origin. It ends with this process. */
export async function startHttpServer(script: URL, settings: object): Promise<string> {
  // Every trial loads this file, and a contender is to load its own share of Node.
  const { fork } = await import('node:child_process');
  const server = fork(script, [JSON.stringify(settings)], { execArgv: [], stdio: 'ignore' });
  const [{ port }] = await once(server, 'message');
  return `http://127.0.0.1:${port}`;
}
