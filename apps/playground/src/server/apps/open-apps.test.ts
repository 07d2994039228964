import { once } from 'node:events';
import { expect, test } from 'vitest';
import { OpenApp, OpenApps } from './open-apps.js';

const appIn = (session: string) =>
  new OpenApp(
    { name: 'a__show', extension: 'a' },
    { asker: { caller: undefined, session }, chatKey: '', origin: '' },
    'policy',
  );

test("closes a tab's oldest app for its eleventh, and no other tab's", () => {
  const apps = new OpenApps();
  const all = [appIn('other'), ...Array.from({ length: 11 }, () => appIn('busy'))];
  for (const app of all) apps.add(app);
  expect(all.filter(({ id }) => !apps.policyOf(id))).toEqual([all[1]]);
  expect(all[1]?.closing.signal.aborted).toBe(true);
});

test("bounds an app's requests, and cancels them when it is closed", async () => {
  const app = appIn('tab');
  const wait = () => app.serve(new AbortController().signal, (signal) => once(signal, 'abort'));
  const running = Array.from({ length: 32 }, wait);
  await expect(wait()).rejects.toMatchObject({ code: 'QUOTA_EXCEEDED' });
  new OpenApps().close(app);
  expect(await Promise.all(running)).toHaveLength(32);
});
