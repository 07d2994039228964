import { createToolyard } from 'toolyard';
import type { Open } from '../trial/contender.js';
import { managerContender, stdioEntries } from '../trial/manager-contender.js';

/** Toolyard with its defaults: guards, validation and saved lists. */
export const open: Open = async ({ servers, url, variant }) => {
  const extensions = url
    ? { server0: { type: 'streamable_http', uri: url } }
    : stdioEntries(servers);
  const config = { extensions };
  // A small machine may need more than the default 10 s to start 100 servers.
  const patience = variant === 'patient' ? { listWaitMs: 50_000 } : {};
  return managerContender(await createToolyard({ config, ...patience }));
};
