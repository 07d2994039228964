import type { Guard } from '@toolyard/core';
import { renderResult } from '../cli/render-result.js';
import type { Session } from '../cli/session.js';
import { assignPairs, parseArgsOption, parsePairs } from '../cli/typed-arguments.js';

interface CallFlags {
  args?: string;
  fields?: string[];
  timeout?: number;
}

export async function call(
  session: Session,
  tool: string,
  words: string[],
  flags: CallFlags,
): Promise<void> {
  const { output, signal, caller } = session;
  const args = parseArgsOption(flags.args);
  const pairs = parsePairs(words);
  // The schema is known only once the call has been routed, and the first guard is the first to see it.
  const typing: Guard = {
    call(routed) {
      if (routed.args === args) assignPairs(args, pairs, routed.tool.inputSchema);
    },
  };
  const toolyard = await session.open({ lazy: true, guards: [typing] });
  output.activity(`Calling ${tool}`);
  const result = await toolyard.callTool(tool, args, {
    caller,
    signal,
    fields: flags.fields,
    timeoutMs: flags.timeout && flags.timeout * 1000,
    onProgress: (progress) => output.progress(progress),
  });
  output.result(result, () => renderResult(result));
  if (result.isError) session.exitCode = 1;
}
