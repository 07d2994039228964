import type { CallOptions, ToolResult, Toolyard } from 'toolyard';
import type { Findings } from './checks/findings.js';
import type { Ledger } from './checks/ledger.js';
import { markOf, TENANTS } from './checks/marks.js';
import type { MemoryWatch } from './checks/memory-watch.js';
import type { Step } from './script.js';
import type { Order } from './servers/work.js';

/** What all calls of one run share. */
export interface Run {
  toolyard: Toolyard;
  ledger: Ledger;
  memory: MemoryWatch;
  findings: Findings;
  /** Never aborts. Calls that are not to be cancelled share it, as a host's calls often do. */
  signal: AbortSignal;
  /** How long anything may take before it counts as never ending. */
  patienceMs: number;
  nextToken(): number;
}

/** Makes one call, has the ledger judge it, and gives the name of its outcome. */
export async function makeCall(run: Run, extension: string, step: Step): Promise<string> {
  const { toolyard, ledger, memory } = run;
  const { timeoutMs, cancelAfterMs, streamed } = step;
  const name = `${extension}__${step.tool}`;
  const token = run.nextToken();
  const tenant = TENANTS[token % 2 === 0 ? 0 : 1];
  const order: Order = { ...step.order, token, mark: markOf(tenant), journal: ledger.journal };
  const account = ledger.open(name, order, tenant);
  const controller = cancelAfterMs === undefined ? undefined : new AbortController();
  const timer = controller && setTimeout(() => controller.abort(), cancelAfterMs);
  const options: CallOptions = {
    timeoutMs,
    signal: controller?.signal ?? run.signal,
    caller: { id: 'user', tenant },
    onLog: account.shown,
  };
  memory.track(order);
  memory.track(account);

  async function call(): Promise<ToolResult> {
    if (!streamed)
      return toolyard.callTool(name, order, {
        ...options,
        onProgress: (report) => account.progress(report),
      });
    const { result, notifications } = toolyard.dispatchToolCall(name, order, options);
    for await (const notification of notifications)
      if (notification.type === 'progress') account.progress(notification);
    return result;
  }

  const judged = call().then(account.resolved, (error) =>
    account.rejected(error, controller?.signal.aborted ?? false),
  );
  const outcome = await patiently(run, `${name}, token ${order.token}`, judged);
  clearTimeout(timer);
  return outcome ?? 'unsettled';
}

/** Follows `work`, or reports that it never ends and gives `undefined`. */
export function patiently<Value>(
  { findings, patienceMs }: Pick<Run, 'findings' | 'patienceMs'>,
  what: string,
  work: Promise<Value>,
): Promise<Value | undefined> {
  return new Promise((resolve, reject) => {
    const timer = setTimeout(() => {
      findings.add('settling', `${what} did not end in ${patienceMs / 1000} s`);
      resolve(undefined);
    }, patienceMs);
    work.then(resolve, reject).finally(() => clearTimeout(timer));
  });
}
