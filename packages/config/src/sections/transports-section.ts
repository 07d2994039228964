import { isDeepStrictEqual } from 'node:util';
import { messageOf, ToolyardError, type Transport } from '@toolyard/core';
import {
  type BuiltSection,
  defineSection,
  type SectionContext,
  withShortForm,
} from '@toolyard/sdk/sections';
import * as z from 'zod';
import { importTransport } from './import-transport.js';

const hint = 'write a list of package names or paths, each alone or as { package, options }';
const name = z.string().min(1);
const entry = z.union(
  [
    name.transform((given) => ({ package: given, options: undefined })),
    z.strictObject({
      package: name.describe('Its name, or its path from the folder of the config.'),
      options: z.unknown().optional().describe('Given to the function that the package exports.'),
    }),
  ],
  hint,
);
const entries = withShortForm(z.array(entry, hint), name, (raw) =>
  typeof raw === 'string' ? [raw] : raw,
);

/** What the `transports` section builds. */
export interface BuiltTransports extends BuiltSection {
  /** Each entry of the section, with its transport if that loaded. */
  loaded: { package: string; options: unknown; transport?: Transport }[];
}

/**
 * The `transports` section, which imports the packages that it names. At first, one that fails costs
 * only the extensions of its type. At a reload, a new or changed one that fails rejects the build.
 */
export const transportsSection = defineSection({
  name: 'transports',
  schema: entries.prefault([]).describe('Packages, by name or path, that add extension types.'),
  async build(
    wanted,
    { baseFolder = process.cwd() }: SectionContext,
    running?: BuiltTransports,
  ): Promise<BuiltTransports> {
    const loaded: BuiltTransports['loaded'] = [];
    const errors: string[] = [];
    for (const { package: name, options } of wanted) {
      // A new transport object would have the manager replace all its extensions.
      const known = running?.loaded.find(
        (one) => one.package === name && isDeepStrictEqual(one.options, options),
      );
      let transport = known?.transport;
      try {
        transport ??= await importTransport(name, options, baseFolder);
      } catch (cause) {
        const message = `The transport "${name}" could not be loaded: ${messageOf(cause)}. Check that it is built, and installed in or above ${baseFolder}.`;
        if (running && !known) throw new ToolyardError('CONFIG_INVALID', message, { cause });
        errors.push(message);
      }
      loaded.push({ package: name, options, transport });
    }
    return { transports: loaded.flatMap(({ transport }) => transport ?? []), errors, loaded };
  },
});
