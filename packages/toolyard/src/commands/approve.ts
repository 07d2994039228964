import type { PendingChange } from '@toolyard/guard-access';
import { paint, printable } from '../cli/output.js';
import { confirm } from '../cli/prompts.js';
import type { Session } from '../cli/session.js';

export async function approve(session: Session, tools: string[], { yes = false }): Promise<void> {
  const { output, signal } = session;
  const pending = await session.perform('pending', {});
  session.reportFailures(pending.extensions);
  const changes = pending.changes.filter(({ tool }) => tools.length === 0 || tools.includes(tool));
  for (const tool of tools.filter((name) => !changes.some((change) => change.tool === name))) {
    output.warn(`"${tool}" is not waiting for approval.`);
  }

  const chosen: PendingChange[] = [];
  for (const change of changes) {
    if (!output.json) output.print(render(change));
    const asks = output.interactive && !output.json;
    if (yes || (asks && (await confirm(`Approve ${change.tool}?`, signal)))) chosen.push(change);
  }
  const approved = await session.perform('approve', { changes: chosen });
  const waiting = changes.length - approved.length;
  output.result({ changes, approved }, () => {
    if (changes.length === 0) return 'Nothing is waiting for approval.';
    return `Approved ${approved.length} of ${changes.length}.${waiting > 0 && !output.interactive ? ' Pass --yes to approve what is shown.' : ''}`;
  });
  if (waiting > 0) session.exitCode = 1;
}

function render({ tool, kind, difference }: PendingChange): string {
  const lines = printable(difference)
    .split('\n')
    .map((line) =>
      line.startsWith('+')
        ? paint('green', line)
        : line.startsWith('-')
          ? paint('red', line)
          : line,
    );
  return `${paint('bold', tool)} (${kind})\n${lines.join('\n')}\n`;
}
