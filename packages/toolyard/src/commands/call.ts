import { renderResult } from '../cli/render-result.js';
import type { Session } from '../cli/session.js';
import { parseArgsOption, parsePairs } from '../cli/typed-arguments.js';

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
  const { output } = session;
  const result = await session.perform('call', {
    tool,
    args: parseArgsOption(flags.args),
    pairs: [...parsePairs(words)],
    fields: flags.fields,
    timeoutMs: flags.timeout && flags.timeout * 1000,
  });
  output.result(result, () => renderResult(result));
  if (result.isError) session.exitCode = 1;
}
