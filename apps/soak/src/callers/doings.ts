import { mkdirSync, realpathSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { isRunning } from '../checks/is-running.js';
import { directDoor } from './doors.js';
import { EXTENSIONS } from './extensions.js';
import type { KeyKind } from './user.js';
import type { Visit } from './visit.js';

const FLOOD_CALLS = 20;

/** What a user may do in a visit, and how often, relative to the rest. */
export const DOINGS: Record<string, { weight: number; run(visit: Visit): Promise<unknown> }> = {
  'plain calls': { weight: 30, run: (visit) => visit.call(visit.ownExtension()) },
  "calls to a tenant's instance": { weight: 10, run: (visit) => visit.call('team', 'slow') },
  "calls to a session's instance": { weight: 6, run: (visit) => visit.call('chat') },
  'lists alone': { weight: 5, run: (visit) => visit.list() },
  errors: { weight: 5, run: (visit) => visit.call(visit.ownExtension(), 'fail') },
  'calls around an idle stop': { weight: 8, run: aroundIdleStop },
  crashes: { weight: 6, run: crash },
  rotations: { weight: 10, run: rotate },
  'missing keys': { weight: 4, run: (visit) => loseKey(visit, 'missing') },
  'bad keys': { weight: 4, run: (visit) => loseKey(visit, 'bad') },
  floods: { weight: 2, run: flood },
  conversations: { weight: 6, run: converse },
  'floods of conversations': { weight: 1, run: floodOfScopes },
  reloads: {
    weight: 1,
    run: (visit) => Promise.all([visit.call('web', 'slow'), visit.world.reload()]),
  },
};

async function aroundIdleStop(visit: Visit): Promise<void> {
  await visit.call('brief');
  await sleep(visit.random.below(2000 * EXTENSIONS.brief.idle_timeout));
  await visit.call('brief');
}

async function crash(visit: Visit): Promise<void> {
  const extension = visit.ownExtension();
  await visit.call(extension, 'crash');
  await visit.call(extension);
}

/** The call that is under way may use either key, and must be answered. */
async function rotate(visit: Visit): Promise<void> {
  const extension = visit.ownExtension();
  const underWay = visit.call(extension, 'slow');
  await sleep(visit.random.below(20));
  await visit.setKey(EXTENSIONS[extension].key, 'good');
  await Promise.all([underWay, visit.call(extension)]);
}

async function loseKey(visit: Visit, kind: KeyKind): Promise<void> {
  const extension = visit.ownExtension();
  const { key } = EXTENSIONS[extension];
  await visit.setKey(key, kind);
  await visit.call(extension);
  if (visit.random.below(2)) await visit.list();
  await visit.setKey(key, 'good');
  await visit.call(extension);
}

function flood(visit: Visit): Promise<unknown> {
  const extension = visit.ownExtension();
  const calls = Array.from({ length: FLOOD_CALLS }, () => visit.call(extension, 'slow'));
  return Promise.all([visit.call(extension, 'flood'), ...calls]);
}

/** A scope's process works in its folder, and is gone when the scope has closed. */
async function converse(visit: Visit): Promise<void> {
  const { user, world } = visit;
  const folder = join(world.folder, user.mark);
  mkdirSync(folder, { recursive: true });
  // Every user has a session of this name.
  const scope = world.toolyard.scope({
    caller: user.caller,
    session: 'main',
    workingDirectory: folder,
  });
  world.memory.track(scope);
  const door = directDoor(user, scope);
  const [, receipt] = await Promise.all([
    visit.call('chat', undefined, door),
    visit.call('desk', undefined, door),
  ]);
  await door.close();
  if (receipt && receipt.cwd !== realpathSync(folder))
    world.findings.add('crossing', `a conversation of ${user.mark} ran in ${receipt.cwd}`);
  if (receipt && isRunning(receipt.pid))
    world.findings.add('processes', `${receipt.pid} outlived a conversation of ${user.mark}`);
}

/** One user opens more conversations at once than there are places. */
async function floodOfScopes(visit: Visit): Promise<void> {
  const { user, world } = visit;
  const doors = Array.from({ length: EXTENSIONS.chat.max_instances + 5 }, () =>
    directDoor(user, world.toolyard.scope({ caller: user.caller })),
  );
  await Promise.all(doors.map((door) => visit.call('chat', 'slow', door)));
  await Promise.all(doors.map((door) => door.close()));
}
