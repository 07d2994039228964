import { createToolyard } from 'toolyard';
import type { Open } from '../trial/contender.js';
import { managerContender, stdioEntries } from '../trial/manager-contender.js';

/** Toolyard with its defaults: guards, validation and saved lists. */
export const open: Open = async ({ servers }) =>
  managerContender(await createToolyard({ config: { extensions: stdioEntries(servers) } }));
