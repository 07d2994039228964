import type { AccessControl, PendingChange } from '@toolyard/guard-access';
import { usageError } from '../cli/usage-error.js';
import { type ExtensionReport, reportExtensions, settle } from './extensions.js';
import type { OperationContext } from './operation.js';

/** The changed definitions that are withheld, once every extension has listed. */
export async function pending(
  _request: object,
  context: OperationContext,
): Promise<{ changes: PendingChange[]; extensions: ExtensionReport[] }> {
  const access = accessOf(context);
  await settle(context);
  await context.manager.listTools(context.asker);
  return { changes: await access.pendingChanges(), extensions: reportExtensions(context) };
}

/** Gives the names of those tools that were still pending as they had been shown. */
export async function approve(
  { changes }: { changes: PendingChange[] },
  context: OperationContext,
): Promise<string[]> {
  return (await accessOf(context).approve(changes)).map(({ tool }) => tool);
}

function accessOf({ manager: { access } }: OperationContext): AccessControl {
  if (access) return access;
  throw usageError('Definitions are not pinned. Set guards.access.pin to true in the config.');
}
