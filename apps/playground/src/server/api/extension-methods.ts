import * as z from 'zod';
import { type Context, method } from './method.js';

const named = z.object({ name: z.string() });
const saving = z.object({
  entry: z.looseObject({ name: z.string().trim().min(1, 'give the extension a name') }),
  replacing: z.string().optional(),
});

/** Adding, changing and exporting extensions. */
export function extensionMethods({ file, yard, entries, capabilities, pythonSample }: Context) {
  const { manager } = yard;
  return {
    getEntry: method(named, ({ name }) => entries.show(name), { masksItself: true }),
    saveEntry: method(saving, ({ entry, replacing }) => entries.save(entry, replacing)),
    importConfig: method(z.object({ text: z.string() }), ({ text }) => entries.import(text)),
    exportConfig: method(z.object({}), () => entries.export(), { masksItself: true }),
    saveExport: method(z.object({}), () => entries.saveExport()),
    rereadEntry: method(named, ({ name }) => (file ? entries.reread(name, file) : undefined)),
    removeExtension: method(named, ({ name }) => entries.remove(name)),
    enableExtension: method(named, ({ name }) => manager.enableExtension(name)),
    disableExtension: method(named, ({ name }) => manager.disableExtension(name)),
    restartExtension: method(named, ({ name }) => manager.restartExtension(name)),
    checkCapabilities: method(z.object({}), () =>
      pythonSample ? pythonSample.checkAgain() : capabilities.refresh(),
    ),
  };
}
