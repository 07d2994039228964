import { ToolyardError } from '@toolyard/core';
import type { OpenNetwork } from '../network-access.js';

export const openNetwork: OpenNetwork = async () => {
  throw new ToolyardError('CONFIG_INVALID', '"sandbox.network" must be true or false.');
};
