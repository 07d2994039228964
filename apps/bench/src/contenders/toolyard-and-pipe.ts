import type { Open } from '../trial/contender.js';
import { open as openPipe } from './bare-pipe.js';
import { open as openToolyard } from './toolyard.js';

/** Toolyard, with a bare pipe to a server of its own as the baseline. */
export const open: Open = async (setup) => {
  const [toolyard, pipe] = await Promise.all([openToolyard(setup), openPipe(setup)]);
  return {
    ...toolyard,
    baseline: pipe.tool,
    close: () => Promise.all([toolyard.close(), pipe.close()]),
  };
};
