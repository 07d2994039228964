import { messageOf, ToolyardError } from '@toolyard/core';
import { paint, printable } from '../cli/output.js';
import type { Session } from '../cli/session.js';
import { type Client, clientNamed } from '../clients/clients.js';

interface Report {
  warnings: string[];
  diff?: string;
}

/** Works through the clients and reports on each. One that fails does not hold up the others. */
export async function forEachClient<Result extends Report>(
  session: Session,
  names: readonly string[],
  work: (client: Client) => Promise<Result[]>,
  describe: (client: Client, result: Result) => string[],
): Promise<({ client: string } & (Result | { error: { code: string; message: string } }))[]> {
  const { output, signal } = session;
  const reports = [];
  for (const client of [...new Set(names)].flatMap((name) => clientNamed(name) ?? [])) {
    signal.throwIfAborted();
    try {
      for (const result of await work(client)) {
        reports.push({ client: client.name, ...result });
        if (output.json) continue;
        output.print(printable(describe(client, result).join('\n')));
        if (result.diff) output.print(colored(printable(result.diff)));
        for (const warning of result.warnings) output.warn(warning);
      }
    } catch (error) {
      const code = error instanceof ToolyardError ? error.code : 'UNEXPECTED';
      const message = messageOf(error);
      session.exitCode = 1;
      reports.push({ client: client.name, error: { code, message } });
      if (!output.json) output.error(`${client.title}: ${message} (${code})`);
    }
  }
  return reports;
}

function colored(diff: string): string {
  return diff.replace(/^[+-].*/gm, (line) => paint(line.startsWith('+') ? 'green' : 'red', line));
}
