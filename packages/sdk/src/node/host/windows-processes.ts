import { execFile } from 'node:child_process';
import { join } from 'node:path';
import { promisify } from 'node:util';
import type { Environment } from './base-environment.js';

/** One process of Windows' table. `parent` stays as it is when that process has ended. */
interface WindowsProcess {
  pid: number;
  parent: number;
  startedAt: number;
  bytes: number;
}

const QUERY = [
  'Get-CimInstance Win32_Process -Property ProcessId,ParentProcessId,CreationDate,WorkingSetSize',
  'Where-Object CreationDate',
  "ForEach-Object { '{0} {1} {2} {3}' -f $_.ProcessId, $_.ParentProcessId, $_.CreationDate.ToFileTimeUtc(), $_.WorkingSetSize }",
].join(' | ');

/** How long Windows has to list its processes. */
export const LISTING_MS = 30_000;

/** The path of one of Windows' own programs, which is not looked for in the working directory. */
export function systemProgram(host: Environment, ...path: string[]): string {
  return join(host.SystemRoot ?? 'C:\\Windows', 'System32', ...path);
}

/**
 * The command that prints each process's id, its parent's, its start (in 100 ns since 1601) and its
 * resident bytes. `tasklist` knows no parents, and `wmic` is no longer installed.
 */
export function listingCommand(host: Environment): [file: string, args: string[]] {
  return [
    systemProgram(host, 'WindowsPowerShell', 'v1.0', 'powershell.exe'),
    ['-NoProfile', '-NonInteractive', '-InputFormat', 'None', '-Command', QUERY],
  ];
}

/** On Windows, the resident KiB of each of these processes together with its descendants. */
export async function treeKib(leaders: number[], host: Environment): Promise<Map<number, number>> {
  const options = { windowsHide: true, timeout: LISTING_MS };
  const { stdout } = await promisify(execFile)(...listingCommand(host), options);
  const table = [...stdout.matchAll(/^(\d+) (\d+) (\d+) (\d+)/gm)].map((row): WindowsProcess => {
    const at = (index: number) => Number(row[index]);
    return { pid: at(1), parent: at(2), startedAt: at(3), bytes: at(4) };
  });
  const measure = (leader: number) =>
    treeOf(leader, table).reduce((sum, { bytes }) => sum + bytes / 1024, 0);
  return new Map(leaders.map((leader) => [leader, measure(leader)]));
}

function treeOf(leader: number, table: WindowsProcess[]): WindowsProcess[] {
  const tree = new Set(table.filter(({ pid }) => pid === leader));
  for (const { pid, startedAt } of tree) {
    // Ids are used again, so a process that is older than its parent is the child of an earlier one.
    for (const other of table)
      if (other.parent === pid && other.startedAt >= startedAt) tree.add(other);
  }
  return [...tree];
}
