import { type ResourceResult, ToolyardError } from '@toolyard/core';
import { downNote, focus, requireUsable } from './focus.js';
import type { OperationContext } from './operation.js';

export interface ReadRequest {
  uri: string;
  extension?: string | undefined;
}

export async function read(
  { uri, extension }: ReadRequest,
  context: OperationContext,
): Promise<ResourceResult> {
  const extensions = await focus(extension, context, async (_, reports) => reports);
  try {
    context.activity(`Reading ${uri}`);
    return await context.manager.readResource(uri, { ...context.options, extension });
  } catch (error) {
    if (!(error instanceof ToolyardError)) throw error;
    const { code, details, message } = error;
    if (code === 'NAME_CONFLICT' && Array.isArray(details?.extensions)) {
      const owners = details.extensions.join(', ');
      const advice = `"${uri}" may belong to any of: ${owners}. Say which with --extension NAME.`;
      throw new ToolyardError(code, advice, { details });
    }
    if (code !== 'NOT_FOUND') throw error;
    requireUsable(extensions);
    throw new ToolyardError(code, message + downNote(extensions), { details });
  }
}
