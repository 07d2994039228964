import { startContractApi, testTransport } from '@toolyard/sdk/testing';
import { test } from 'vitest';
import { openApi } from './index.js';

testTransport(
  test,
  async () => {
    const { url, running, close } = await startContractApi();
    const config = { type: 'openapi', name: 'subject', spec: new URL('/openapi.json', url).href };
    return { transport: openApi(), config, running, dispose: close };
  },
  {
    connectionless: true,
    isolation: true,
    credentials: { headers: { Authorization: 'Bearer ${caller:TOKEN}' } },
    skip: {
      progress: 'A response comes whole.',
      changes: 'A description is read when the extension starts.',
    },
  },
);
