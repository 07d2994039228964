import { existsSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { headless, inProcess, secretService } from '../test/secret-service.js';

describe.runIf(process.platform === 'linux')('with a Secret Service', () => {
  test('keeps secrets between processes, whole and in no file', async (context) => {
    const user = headless();
    const env = await secretService(context, user);
    const value = `line one\nzwei ü 秘密 ${'x'.repeat(5000)}`;
    const location = await inProcess(
      env,
      `const store = systemSecretStore();
       await store.set('A', 'old');
       await store.set('A', ${JSON.stringify(value)});
       await store.set('B', 'gone');
       await store.delete('B');
       await store.delete('never set');
       return store.location();`,
    );
    expect(location).toBe('the system keyring');
    const read = `const store = keyringSecretStore();
      return { a: await store.get('A'), b: await store.get('B') };`;
    expect(await inProcess(env, read)).toEqual({ a: value });
    expect(existsSync(join(user.TOOLYARD_HOME, 'secrets.json'))).toBe(false);
    expect(await inProcess({ ...env, TOOLYARD_HOME: headless().TOOLYARD_HOME }, read)).toEqual({});
  });

  test('gives the newest value when only some sessions have the keyring', async (context) => {
    const user = headless();
    const env = await secretService(context, user);
    await inProcess(env, `await systemSecretStore().set('A', 'first');`);
    await inProcess(
      { ...env, TOOLYARD_KEYRING: 'off' },
      `await systemSecretStore().set('A', 'second');`,
    );
    const file = join(user.TOOLYARD_HOME, 'secrets.json');
    expect(readFileSync(file, 'utf8')).toContain('second');
    const seen = await inProcess(
      env,
      `const store = systemSecretStore();
       const before = await store.get('A');
       await store.set('A', 'third');
       return [before, await store.get('A')];`,
    );
    expect(seen).toEqual(['second', 'third']);
    expect(readFileSync(file, 'utf8')).not.toMatch(/second|third/);
  });

  test('work that has lost its lock changes nothing', async (context) => {
    const env = await secretService(context, headless());
    const seen = await inProcess(
      env,
      `const { readdirSync, rmSync } = await import('node:fs');
       const home = process.env.TOOLYARD_HOME;
       const seen = [];
       for (const store of [systemSecretStore(), keyringSecretStore()]) {
         await store.set('A', 'kept');
         await store.withLock('A', async () => {
           for (const lock of readdirSync(home)) rmSync(home + '/' + lock, { recursive: true });
           await store.set('A', 'stale').catch(({ code }) => seen.push(code));
           await store.delete('A').catch(({ code }) => seen.push(code));
         });
         seen.push(await store.get('A'));
       }
       return seen;`,
    );
    expect(seen).toEqual([1, 2].flatMap(() => ['UNAVAILABLE', 'UNAVAILABLE', 'kept']));
  });

  test('loses no update made under the lock by several processes', async (context) => {
    const env = await secretService(context, headless());
    const count = `const store = keyringSecretStore();
      for (let turn = 0; turn < 4; turn++) {
        await store.withLock('N', async () => store.set('N', String(Number((await store.get('N')) ?? 0) + 1)));
      }`;
    await Promise.all([inProcess(env, count), inProcess(env, count)]);
    expect(await inProcess(env, `return keyringSecretStore().get('N');`)).toBe('8');
  });
});

describe.runIf(process.platform === 'linux')('without a keyring', () => {
  test('uses a file that only the user can read', async () => {
    const user = headless();
    const file = join(user.TOOLYARD_HOME, 'secrets.json');
    const save = `const store = systemSecretStore(); await store.set('A', 'a'); return store.location();`;
    expect(await inProcess(user, save)).toBe(file);
    expect(statSync(file).mode & 0o777).toBe(0o600);
    expect(await inProcess(user, `return systemSecretStore().get('A');`)).toBe('a');
  });

  test('the keyring store refuses with the mend and without the value', async () => {
    const save = `return keyringSecretStore().set('A', 'hunter2').catch((error) => error.code + error.message);`;
    const message = await inProcess(headless(), save);
    expect(message).toMatch(/^UNAVAILABLE.*"A".*TOOLYARD_KEYRING=off/);
    expect(message).not.toContain('hunter2');
  });

  test('loads the native library only when a secret is needed', async () => {
    const loaded = await inProcess(
      headless(),
      `const isLoaded = () => process.report.getReport().sharedObjects.some((path) => /keyring.*\\.node$/.test(path));
       const store = systemSecretStore();
       const before = isLoaded();
       await store.get('A');
       return [before, isLoaded()];`,
    );
    expect(loaded).toEqual([false, true]);
  });
});
