import { once } from 'node:events';
import { createServer } from 'node:net';
import { memorySecretStore } from '@toolyard/core';
import { expect, onTestFinished, test } from 'vitest';
import { storeSection } from './index.js';

test('the URL takes its variables from the secret store and from their defaults', async () => {
  const server = createServer((socket) => socket.destroy()).listen(0, '127.0.0.1');
  await once(server, 'listening');
  onTestFinished(() => void server.close());
  let connections = 0;
  server.on('connection', () => connections++);
  const secrets = memorySecretStore({ PORT: String(server.address().port) });
  const settings = storeSection.parse({ redis: 'redis://${env:HOST:-127.0.0.1}:${PORT}' });
  const { store, close } = await storeSection.build(settings, { environment: {}, secrets });
  onTestFinished(() => close?.());
  await expect(store?.get('a')).rejects.toMatchObject({ code: 'UNAVAILABLE' });
  expect(connections).toBeGreaterThan(0);
});

test('a variable that is not set is named with its field', async () => {
  await expect(storeSection.build({ redis: '${env:URL}' }, { environment: {} })).rejects.toThrow(
    /store\.redis needs the variable URL/,
  );
});
