import * as z from 'zod';
import { pasteConfig } from '../state/paste-config.js';
import { type Context, method } from './method.js';

const named = z.object({ name: z.string() });
const saving = z.object({
  entry: z.looseObject({ name: z.string().trim().min(1, 'give the extension a name') }),
  replacing: z.string().optional(),
  keepFailed: z.boolean().default(true),
});
const pasting = z.object({ text: z.string(), replacing: z.array(z.string()).optional() });
const exporting = z.object({
  toConfigFile: z.boolean().default(false),
  storeSecrets: z.boolean().default(false),
});

/** Adding, changing and exporting extensions. */
export function extensionMethods(context: Context) {
  const { file, yard, entries, exporter, capabilities, pythonSample } = context;
  const { manager } = yard;
  return {
    getEntry: method(named, ({ name }) => entries.show(name), { masksItself: true }),
    saveEntry: method(saving, ({ entry, ...how }) => entries.save(entry, how)),
    importConfig: method(pasting, ({ text, replacing }) => pasteConfig(entries, text, replacing)),
    exportConfig: method(z.object({}), () => exporter.preview(), { masksItself: true }),
    saveExport: method(exporting, ({ toConfigFile, storeSecrets }) =>
      toConfigFile && file ? exporter.saveTo(file, storeSecrets) : exporter.saveAsNew(storeSecrets),
    ),
    rereadEntry: method(named, ({ name }) => (file ? entries.reread(name, file) : undefined)),
    removeExtension: method(named, ({ name }) => entries.remove(name)),
    enableExtension: method(named, ({ name }) => manager.enableExtension(name)),
    disableExtension: method(named, ({ name }) => manager.disableExtension(name)),
    restartExtension: method(named, ({ name }, { asker }) => {
      const isOwn = asker.caller && entries.holderOf(name)?.per;
      return manager.restartExtension(name, isOwn ? asker : undefined);
    }),
    checkCapabilities: method(z.object({}), () =>
      pythonSample ? pythonSample.checkAgain() : capabilities.refresh(),
    ),
  };
}
