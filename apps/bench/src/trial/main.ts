// One contender doing one job, in a process that has loaded nothing else.
import { writeFileSync } from 'node:fs';
import { weighCallers } from './callers.js';
import { timeCalls, timeLargeResult, timeLatency, timeTurns } from './calls.js';
import { weighClients } from './clients.js';
import { timeCommands } from './commands.js';
import type { Open } from './contender.js';
import { timeHttp } from './http.js';
import { type Job, OUTCOME_FILE } from './job.js';
import { timeFirstList, timeLists } from './lists.js';
import { timePublished } from './published.js';
import { serversOf } from './servers.js';

const works = {
  firstList: timeFirstList,
  lists: timeLists,
  latency: timeLatency,
  calls: timeCalls,
  http: timeHttp,
  turns: timeTurns,
  largeResult: timeLargeResult,
  callers: weighCallers,
  commands: timeCommands,
  clients: weighClients,
  published: timePublished,
};

const { module, variant, work, fleet, quick }: Job = JSON.parse(process.argv[2] ?? '');
const servers = serversOf(fleet);
try {
  const start = performance.now();
  const { open }: { open: Open } = await import(module);
  const importMs = performance.now() - start;
  const figures = await works[work](
    (url?: string) => open({ servers, url, variant, fleet }),
    fleet,
    quick,
  );
  writeFileSync(OUTCOME_FILE, JSON.stringify({ figures: { importMs, ...figures } }));
} catch (error) {
  writeFileSync(OUTCOME_FILE, JSON.stringify({ error: String(error) }));
}
// Some peers leave timers behind. The servers end with their input.
process.exit();
