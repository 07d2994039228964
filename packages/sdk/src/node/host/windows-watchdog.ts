import { childEnvironment, type Environment } from './base-environment.js';
import type { WatchdogProgram } from './watchdog.js';
import { LISTING_MS, listingCommand, systemProgram } from './windows-processes.js';

/** Inline, so that it survives bundling. The mark of a launch is the time at which it began. */
const PROGRAM = String.raw`
const { spawnSync } = require('node:child_process');
const { listing, taskkill } = JSON.parse(process.argv[1]);
const options = { encoding: 'utf8', windowsHide: true, timeout: ${LISTING_MS} };
const CLOCK_SLACK_MS = 100;
const MS_FROM_1601_TO_1970 = 11644473600000;
const launches = new Map();
const lines = require('node:readline').createInterface({ input: process.stdin });
lines.on('line', (line) => {
  const [change, leader, since, ...folder] = line.split(' ');
  if (change === '+') launches.set(leader, { since: Number(since), folder: folder.join(' ') });
  else launches.delete(leader);
});
lines.on('close', () => {
  if (launches.size === 0) return;
  const until = Date.now() + CLOCK_SLACK_MS;
  const targets = [];
  for (const row of (spawnSync(...listing, options).stdout ?? '').split('\n')) {
    const [pid, parent, ticks] = row.split(' ');
    const startedAt = ticks / 10000 - MS_FROM_1601_TO_1970;
    const launch = launches.get(parent) ?? launches.get(pid);
    if (launch && startedAt >= launch.since - CLOCK_SLACK_MS && startedAt <= until) targets.push('/PID', pid);
  }
  if (targets.length > 0) spawnSync(taskkill, [...targets, '/T', '/F'], options);
  for (const { folder } of launches.values()) {
    if (folder) require('node:fs').rm(folder, { recursive: true, force: true, maxRetries: 5 }, () => {});
  }
});`;

/**
 * The watchdog for Windows. The system ends the host's own children with it, but not theirs, such as
 * the server below `npx.cmd`. Those still name their dead parent, and are found by that and by their
 * start, since the parent's id may have been another's before, or be another's by now.
 */
export function windowsWatchdog(host: Environment): WatchdogProgram {
  const tools = { listing: listingCommand(host), taskkill: systemProgram(host, 'taskkill.exe') };
  return {
    file: process.execPath,
    args: ['-e', PROGRAM, JSON.stringify(tools)],
    env: { ...childEnvironment({}, host, 'win32'), ELECTRON_RUN_AS_NODE: '1' },
  };
}
