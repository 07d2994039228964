import { ExtensionManager } from '@toolyard/core';
import { stdio } from '@toolyard/transport-stdio';
import type { Open } from '../trial/contender.js';
import { managerContender, stdioEntries } from '../trial/manager-contender.js';

/** The manager with one transport and nothing else. */
export const open: Open = async ({ servers }) => {
  const manager = new ExtensionManager({ transports: [stdio()] });
  await manager.addExtensions(Object.values(stdioEntries(servers)));
  return managerContender(manager);
};
