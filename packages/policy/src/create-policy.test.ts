import { expect, test } from 'vitest';
import { outcome, text, yard } from '../test/yard.js';
import { createPolicy } from './create-policy.js';

const t = { inputSchema: { type: 'object', required: ['id'] }, run: () => text('x'.repeat(5000)) };

test.for([
  [undefined, 'INVALID_ARGUMENTS'],
  [null, 'INVALID_ARGUMENTS'],
  [{ retry: null, quotas: null, circuit_breaker: false }, 'INVALID_ARGUMENTS'],
  [{ validation: false }, 'ok'],
])('with the section %j, a call without its argument ends as %s', async ([section, expected]) => {
  const { manager } = await yard({ middleware: createPolicy(section).middleware }, { x: { t } });
  expect(await outcome(manager.callTool('x__t'))).toBe(expected);
  expect(await manager.listTools()).toHaveLength(1);
});

test('with everything on, an invalid call costs no quota and a cut result still names its fallback', async () => {
  const { middleware } = createPolicy({
    retry: true,
    circuit_breaker: { failures: 3, cooldown: 0.5 },
    quotas: { per: 'caller', rate: 1, window: 3600, max_wait: null },
    fallbacks: { x__t: 'y__t' },
    result_budget: { max_chars: 1000 },
  });
  const { manager } = await yard({ middleware }, { x: { t }, y: { t } });
  await manager.disableExtension('x');
  expect(await outcome(manager.callTool('x__t'))).toBe('INVALID_ARGUMENTS');
  const { content } = await manager.callTool('x__t', { id: 1 });
  expect(content.at(-1)?.text).toMatch(/read_result.*fallback y__t/);
});

test.for([
  ['on', 'policy: Invalid input: expected object'],
  [{ quota: [] }, 'policy: unknown key "quota" (did you mean "quotas"?)'],
  [{ retry: { delay: '1s' } }, 'policy.retry.delay: expected a number of seconds'],
  [{ quotas: [{ per: 'tenant' }] }, 'policy.quotas[0]: give it a concurrency, a rate or both'],
  [{ quotas: [{ per: 'user', rate: 1 }] }, 'policy.quotas[0].per[0]: Invalid option'],
  [{ fallbacks: { a: 'a' } }, 'policy.fallbacks.a: name a tool other than itself'],
  [
    { rollouts: { r: { stable: 'a', candidate: 'b', share: 10 } } },
    'rollouts.r.share: expected a fraction',
  ],
  [{ rollouts: { r: { stable: 'a', candidate: 'A' } } }, 'rollouts.r: name a candidate other than'],
] as const)('the section %j is refused', ([section, message]) => {
  expect(() => createPolicy(section)).toThrow(
    expect.objectContaining({ code: 'CONFIG_INVALID', message: expect.stringContaining(message) }),
  );
});
