import { untilAborted } from '@toolyard/core/timing';
import { toolDeclarations } from '@toolyard/sdk/typescript';
import type { ExtensionReport } from './extensions.js';
import { list } from './list.js';
import type { OperationContext } from './operation.js';

export interface Declared {
  declarations: string;
  /** The public names of the tools that are declared. */
  tools: string[];
  /** The enabled extensions whose tools are missing or may be out of date. */
  unlisted: ExtensionReport[];
  /** Whether the config or a plugin has an error, of which the manager has warned. */
  hasProblems: boolean;
}

export async function types(_: object, context: OperationContext): Promise<Declared> {
  const { manager, signal } = context;
  await untilAborted(signal, manager.ready());
  // A saved list may be out of date. A failed start shows in the report.
  const idle = manager.status().filter(({ state, per }) => state === 'idle' && !per);
  const starts = idle.map(({ name }) => manager.enableExtension(name));
  await untilAborted(signal, Promise.allSettled(starts));
  const { tools, extensions, hasProblems } = await list({}, context);
  // The file gets committed, and a server may put its own credentials in a description or default.
  const masked = manager.redact(tools, { wordsOf: false });
  return {
    declarations: toolDeclarations(masked),
    tools: tools.map(({ name }) => name),
    unlisted: extensions.filter(
      ({ status: { state, error, toolCount }, need }) =>
        state !== 'stopped' && (need || error || toolCount === undefined),
    ),
    hasProblems,
  };
}
