import type { StepOutcome } from '@toolyard/planner';
import { parseArgsOption, parsePairs } from '../cli/argument-words.js';
import { paint, printable } from '../cli/output.js';
import { renderResult } from '../cli/render-result.js';
import type { Session } from '../cli/session.js';
import { usageError } from '../cli/usage-error.js';

interface RunFlags {
  args?: string;
  ask?: string;
  dryRun?: boolean;
  mermaid?: boolean;
}

export async function run(session: Session, words: string[], flags: RunFlags): Promise<void> {
  const { output } = session;
  const targets = words.filter((word) => !word.includes('='));
  const pairs = parsePairs(words.filter((word) => word.includes('=')));
  const given = parseArgsOption(flags.args);
  if (targets.length > 0 === Boolean(flags.ask))
    throw usageError('Name the target tools, or give --ask TEXT, but not both.');
  const { plan, drawing, outcome } = await session.perform('run', {
    targets,
    ask: flags.ask,
    args: given,
    pairs: [...pairs],
    format: flags.mermaid ? 'mermaid' : 'text',
    dryRun: flags.dryRun ?? false,
    showsPlan: !output.json,
  });
  output.result({ plan, ...outcome }, () =>
    outcome ? outcome.steps.map(renderStep).join('\n') : printable(drawing),
  );
  if (plan.problems.length > 0 || outcome?.ok === false) session.exitCode ||= 1;
}

function renderStep({ tool, status, result, error, blockedBy = [] }: StepOutcome): string {
  if (status === 'skipped') return `- ${tool}: skipped, as it needs ${blockedBy.join(', ')}`;
  if (status === 'failed')
    return `${paint('red', '✗')} ${tool}: ${printable(error?.message ?? '')}`;
  return `${paint('green', '✓')} ${tool}\n${result ? renderResult(result) : ''}`;
}
