import { resolve } from 'node:path';
import { refusePipes } from '../cli/refuse-pipes.js';
import type { Session } from '../cli/session.js';
import { usageError } from '../cli/usage-error.js';
import { serveThroughDaemon } from '../daemon/relay/serve-through-daemon.js';
import { Lineage } from '../loops/lineage.js';
import type { ServeFlags, Streams } from './serve-alone.js';

/** A client that attaches to the daemon never loads a manager or a gateway, and so stays small. */
export async function serve(
  session: Session,
  flags: ServeFlags & { daemon?: boolean },
): Promise<void> {
  const { http: port, host, search = false, code = false, daemon: onDemand = false } = flags;
  if (port === undefined && host !== undefined) throw usageError('--host needs --http PORT.');
  if (port !== undefined && onDemand)
    throw usageError('--daemon is for stdio. Leave out --http or --daemon.');
  if (search && code) throw usageError('--code has search_tools too. Leave out --search.');
  const configs = session.config.requireFiles();
  refusePipes(configs);
  new Lineage(resolve(session.config.require())).refuseLoop();
  session.drainOnSignal();
  const serveAlone = async (streams?: Streams, onReady?: () => void) =>
    (await import('./serve-alone.js')).serveAlone(session, flags, streams, onReady);
  if (
    port === undefined &&
    (await serveThroughDaemon(session, { configs, search, code, onDemand, serveAlone }))
  )
    return;
  await serveAlone();
}
