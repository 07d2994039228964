import { readFileSync } from 'node:fs';
import { memoryStore } from '@toolyard/core';
import { expect, test, vi } from 'vitest';
import { bundledManager } from '../../test/bundled-manager.js';

const ENTRIES = [{ type: 'platform', name: 'todo' }];

test('keeps a checklist across a restart, for its own caller and session', async () => {
  const { manager, text } = await bundledManager(ENTRIES);
  await text('todo__todo_write', { items: [{ text: 'Plan' }] });
  await Promise.all([
    text('todo__todo_add', { text: 'Build' }),
    text('todo__todo_update', { id: 1, status: 'done' }),
  ]);
  expect(await text('todo__todo_update', { id: 7, status: 'done' })).toMatch(/^error: .*no item 7/);
  await manager.restartExtension('todo');
  expect((await manager.callTool('todo__todo_read')).structuredContent).toEqual({
    items: [
      { id: 1, text: 'Plan', status: 'done' },
      { id: 2, text: 'Build', status: 'pending' },
    ],
  });
  for (const other of [{ session: 'other' }, { caller: { id: 'other' } }]) {
    expect((await manager.callTool('todo__todo_read', {}, other)).structuredContent).toEqual({
      items: [],
    });
  }
});

test('opens a stored checklist of version 1, and leaves a later one alone', async () => {
  const store = memoryStore();
  const update = vi.spyOn(store, 'update');
  const { text } = await bundledManager(ENTRIES, { store });
  await text('todo__todo_write', { items: [] });
  const key = update.mock.calls.find(([name]) => name.includes('checklist'))?.[0] ?? '';
  const sample = readFileSync(
    new URL('../../test/stored/checklist-1.json', import.meta.url),
    'utf8',
  );
  await store.set(key, JSON.parse(sample));
  expect(await text('todo__todo_read')).toContain('Write the tests');
  await store.set(key, { version: 2 });
  expect(await text('todo__todo_write', { items: [] })).toMatch(/^error: .*Upgrade/);
  expect(await store.get(key)).toEqual({ version: 2 });
});
