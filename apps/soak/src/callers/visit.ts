import type { Toolyard } from 'toolyard';
import type { Findings } from '../checks/findings.js';
import type { MemoryWatch } from '../checks/memory-watch.js';
import type { Random } from '../random.js';
import type { Errand, Receipt } from '../servers/user-session.js';
import type { Door } from './doors.js';
import { EXTENSIONS, type ExtensionName, type KeyName, NAMES } from './extensions.js';
import type { KeyKind, User } from './user.js';

/** What all visits of one run share. */
export interface World {
  toolyard: Toolyard;
  findings: Findings;
  memory: MemoryWatch;
  folder: string;
  /** Counts something for the report, and gives the new count. */
  count(what: string): number;
  reload(): Promise<unknown>;
}

/** One user at one door. It knows what each of its requests must lead to. */
export class Visit {
  /** How many calls it has made. */
  calls = 0;

  constructor(
    readonly world: World,
    readonly user: User,
    readonly door: Door,
    readonly random: Random,
  ) {}

  /** One of the extensions that are the user's alone, and for which it has a key. */
  ownExtension(): 'web' | 'local' {
    return this.user.keyFor('local').kind === 'good' && this.random.below(2) ? 'local' : 'web';
  }

  async setKey(name: KeyName, kind: KeyKind): Promise<void> {
    const { user, world } = this;
    user.keys[name] = { kind, number: user.keys[name].number + 1 };
    if (user.stores) await world.toolyard.setCredential(name, user.key(name), user);
  }

  /** Gives the receipt of a call that was answered. */
  async call(extension: ExtensionName, mode?: Errand['mode'], door = this.door) {
    const { user, world } = this;
    const { findings } = world;
    const { per, key } = EXTENSIONS[extension];
    const { kind, number } = user.keyFor(extension);
    const owners = {
      caller: user.mark,
      tenant: user.teamMark,
      session: `${user.mark} in ${door.session}`,
    };
    const errand = { call: world.count('calls'), owner: owners[per], mark: key && user.mark, mode };
    this.calls++;
    world.memory.track(errand);
    const outcome = await door.call(`${extension}__act`, errand);
    const what = `call ${errand.call} of ${user.mark} to ${extension}`;
    if ('failure' in outcome) {
      const { failure } = outcome;
      if (kind === 'missing' && !failure.includes(`${key}`))
        findings.add('refusals', `${what} lacked ${key}, and got ${failure}`);
      if (kind === 'good' && mode !== 'fail' && mode !== 'crash')
        findings.add('bystanders', `${what} got ${failure}`);
      return undefined;
    }
    world.count('answers');
    const receipt: Receipt = JSON.parse(outcome.text);
    if (receipt.call !== errand.call) findings.add('crossing', `${what} got ${outcome.text}`);
    if (kind !== 'good') findings.add('refusals', `${what} was answered, with a ${kind} key`);
    else if (receipt.key < number)
      findings.add('rotation', `${what} used key ${receipt.key}, and not ${number}`);
    return receipt;
  }

  /** A list has the user's own tool of each extension for which it has a good key, and of no other. */
  async list(): Promise<void> {
    const { user, world } = this;
    world.count('lists');
    const names = await this.door.list();
    for (const extension of NAMES) {
      const { kind } = user.keyFor(extension);
      const name = `${extension}__${EXTENSIONS[extension].key ? user.mark : 'act'}`;
      if (kind === 'good' && !names.includes(name))
        world.findings.add('bystanders', `the list of ${user.mark} lacks ${name}`);
      if (kind === 'missing' && names.includes(name))
        world.findings.add('refusals', `${user.mark} has no key, and is offered ${name}`);
    }
  }
}
