import { builtinServers } from '@toolyard/extensions';
import { serveBuiltin } from '@toolyard/transport-builtin';
import type { Session } from '../cli/session.js';
import { readingConfig } from '../cli/usage-error.js';

export async function mcp(session: Session, name: string): Promise<void> {
  session.drainOnSignal();
  await readingConfig(serveBuiltin(name, { servers: builtinServers(), signal: session.signal }));
}
