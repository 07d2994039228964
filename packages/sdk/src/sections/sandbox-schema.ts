import * as z from 'zod';
import { oneOrMany, switchable, withoutNulls } from './short-forms.js';

const paths = oneOrMany(z.string('expected a path').min(1, 'expected a path'));

const settings = z.strictObject(
  {
    read: paths.optional().describe('Files and folders that it may read.'),
    write: paths.optional().describe('Files and folders that it may read and change.'),
    network: z
      .union([z.boolean(), z.array(z.string().min(1))], 'expected true, false or a list of hosts')
      .optional()
      .describe('true for the whole network, or the hosts that it may reach. Default false.'),
  },
  {
    error: ({ code }) =>
      code === 'invalid_type' ? 'expected true, false or { read, write, network }' : undefined,
  },
);

/** What may stand under `sandbox`, in an entry or at the top level. It gives `undefined` for none. */
export const sandboxSchema = switchable(withoutNulls(settings));
