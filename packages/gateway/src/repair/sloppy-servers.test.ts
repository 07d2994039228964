import fc from 'fast-check';
import { expect, test } from 'vitest';
import { REVISIONS } from '../../../../test-support/mcp-schemas.js';
import { listening, overHttp, overStdio } from '../../test/gateways.js';
import { KEPT, sloppyServer } from '../../test/sloppy-values.js';
import { sloppyManager, watchedClient } from '../../test/watched-clients.js';

const quiet = { onError() {} };

test.for([
  { era: 'legacy', seed: 15 },
  { era: 'modern', seed: 16 },
] as const)(
  'whatever a sloppy $era server says, stock clients take it, and it fits the schema of their revision',
  { timeout: 120_000 },
  async ({ era, seed }) => {
    const { manager, set } = await sloppyManager(era);
    const { url } = await listening(manager, quiet);
    const clients = await Promise.all([
      ...REVISIONS.map((revision) =>
        watchedClient(
          revision === '2026-07-28' ? '2.x' : '1.x',
          revision,
          overStdio(manager, quiet),
        ),
      ),
      watchedClient('2.x', '2025-11-25', overHttp(url)),
      watchedClient('2.x', '2026-07-28', overHttp(url)),
    ]);
    const property = fc.asyncProperty(sloppyServer, async (server) => {
      await set(server.tools, server.results);
      const visits = clients.map(async ({ client, revision, say, faults }) => {
        faults.length = 0;
        const { tools } = await client.listTools();
        expect(tools.map(({ name }) => name)).toEqual(
          expect.arrayContaining(['s__earlier', 's__odd']),
        );
        const [called, prompt, read, { resources }, { prompts }, failure] = await Promise.all([
          say(server.toolResult, 'odd', server.notices),
          client.getPrompt({ name: 's__p' }),
          client.readResource({ uri: 'note://one' }),
          client.listResources(),
          client.listPrompts(),
          // This one may reject, as it should.
          say(`"error":${JSON.stringify(server.error)}`).catch((error) => error),
          client.listResourceTemplates(),
          client.complete({
            ref: { type: 'ref/prompt', name: 's__p' },
            argument: { name: 'a', value: '' },
          }),
        ]);
        for (const kept of [called.content, prompt.messages, read.contents])
          expect(JSON.stringify(kept)).toContain(KEPT);
        expect([resources[0]?.uri, prompts[0]?.name]).toEqual(['note://one', 's__p']);
        if (revision !== '2025-11-25') expect(failure.code).not.toBe(-32042);
        expect(faults, revision).toEqual([]);
      });
      await Promise.allSettled(visits);
      await Promise.all(visits);
    });
    await fc.assert(property, {
      seed,
      numRuns: 30,
      endOnFailure: true,
    });
  },
);
