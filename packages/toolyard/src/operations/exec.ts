import { codeMode } from '@toolyard/code-mode';
import type { ToolResult } from '@toolyard/core';
import type { OperationContext } from './operation.js';

export function exec({ code }: { code: string }, context: OperationContext): Promise<ToolResult> {
  const mode = codeMode(context.manager, {
    limits: context.manager.scriptLimits,
    onCall({ name, status }) {
      if (status === 'running') context.activity(`Calling ${name}`);
    },
  });
  return mode.callTool('run_code', { code }, context.options);
}
