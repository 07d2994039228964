import { createHash } from 'node:crypto';
import { type Caller, memorySecretStore } from '@toolyard/core';
import { createToolyard } from 'toolyard';
import { toolName } from '../servers/fixture.js';
import { startHttpServer } from '../servers/http-fixture.js';
import { checkText } from '../trial/checks.js';
import type { Call, Open } from '../trial/contender.js';
import { stdioEntries } from '../trial/manager-contender.js';

const FIXTURE = new URL('../servers/http-fixture-server.js', import.meta.url);

/**
 * Toolyard with its defaults, and an instance of one HTTP server for each caller. The variant is any
 * of these words: `sessions` (the older revision), `own-tool`, `stored` (credentials), `stdio` (the
 * timed calls go there), `spread` (each timed call is another caller's).
 */
export const open: Open = async ({ servers, variant = '', fleet: { tools, callers = 1 } }) => {
  const has = (word: string): boolean => variant.split(' ').includes(word);
  const revision = has('sessions') ? '2025-11-25' : '2026-07-28';
  const origin = await startHttpServer(FIXTURE, { tools, ownTool: has('own-tool') });
  const uri = `${origin}/${revision}/json`;
  const tokens = new Map<string, string>();
  const toolyard = await createToolyard({
    callerSecrets: memorySecretStore(),
    ...(!has('stored') && { credentials: (_, { caller }) => tokens.get(caller.id) }),
  });
  const http = (name: string, token: string) => ({
    type: 'streamable_http',
    name,
    uri,
    headers: { Authorization: `Bearer ${token}` },
  });
  const reference = `\${caller:TOKEN}`;
  await toolyard.addExtension({ ...http('crm', reference), max_instances: callers });
  const admitted: Caller[] = [];

  async function admit(): Promise<void> {
    const caller = { id: `user-${admitted.length}` };
    const token = createHash('sha256').update(caller.id).digest('hex');
    admitted.push(caller);
    if (has('stored')) await toolyard.setCredential('TOKEN', token, { caller });
    else tokens.set(caller.id, token);
    const listed = await toolyard.listTools({ caller });
    if (listed.length !== tools) throw new Error(`It listed ${listed.length} of ${tools} tools.`);
    const received = await toolyard.callTool(`crm__${toolName(0, 'received')}`, {}, { caller });
    checkText(received, `Bearer ${token}`);
  }

  function callsTo(name: string): Call {
    let calls = 0;
    const step = has('spread') ? 1 : 0;
    return (args) =>
      toolyard.callTool(name, args, { caller: admitted[(step * calls++) % callers] });
  }

  return {
    admit,
    running: () => toolyard.status()[0]?.instances ?? 0,
    async list() {
      while (admitted.length < callers) await admit();
      const { server0 } = stdioEntries(servers);
      const shared = has('stdio') && server0 ? server0 : http('shared', 'the-token-of-all');
      await toolyard.addExtension({ ...shared, name: 'shared' });
      if (has('stdio'))
        await toolyard.addExtension({ ...shared, name: 'own', envs: { TOKEN: reference } });
      return toolyard.listTools({ caller: admitted[0] });
    },
    tool: async (_, name) => callsTo(`${has('stdio') ? 'own' : 'crm'}__${name}`),
    baseline: async (_, name) => callsTo(`shared__${name}`),
    close: () => toolyard.close(),
  };
};
