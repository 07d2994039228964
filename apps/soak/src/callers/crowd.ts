import { messageOf } from '@toolyard/core';
import { patiently } from '../caller.js';
import type { Random } from '../random.js';
import { DOINGS } from './doings.js';
import { type Door, directDoor, gatewayDoor } from './doors.js';
import type { User } from './user.js';
import { Visit, type World } from './visit.js';

/** Fewer than any extension has places, so that nobody has to be refused for want of one. */
const AT_A_TIME = 6;
const PATIENCE_MS = 120_000;
const MOST_DOINGS = 4;

/** Users who come and go. Each is in one lane, so that the seed fixes what it does. */
export class Crowd {
  readonly #lanes: { users: User[]; random: Random }[];
  readonly #deck: [string, (typeof DOINGS)[string]][];

  constructor(
    private readonly world: World,
    private readonly gatewayUrl: string,
    users: readonly User[],
    random: Random,
  ) {
    this.#lanes = Array.from({ length: AT_A_TIME }, (_, lane) => ({
      users: users.filter(({ index }) => index % AT_A_TIME === lane),
      random: random.fork(),
    }));
    this.#deck = Object.entries(DOINGS).flatMap((entry) => Array(entry[1].weight).fill(entry));
  }

  /** Every user lists once, or only this share of them. */
  async listAll(share = 1): Promise<void> {
    await Promise.all(
      this.#lanes.map(async ({ users, random }) => {
        for (const user of users.slice(0, Math.ceil(users.length * share)))
          await this.#visit(user, random, (visit) => visit.list());
      }),
    );
  }

  /** Users visit, in rounds of all, until they have made about so many calls. */
  async play(calls: number): Promise<void> {
    await Promise.all(
      this.#lanes.map(async ({ users, random }) => {
        // Drawn from a deck, so that even a short run has the rare ones.
        const doings = endlessly(this.#deck, random);
        let left = calls / AT_A_TIME;
        for (const user of endlessly(users, random)) {
          if (left <= 0) return;
          const made = await this.#visit(user, random, async (visit) => {
            for (let more = random.below(MOST_DOINGS); more >= 0; more--) {
              const [name, { run }] = doings.next().value;
              this.world.count(name);
              await run(visit);
            }
          });
          left -= Math.max(1, made);
        }
      }),
    );
  }

  /** Gives the number of calls that were made. */
  async #visit(user: User, random: Random, work: (visit: Visit) => Promise<void>): Promise<number> {
    const { world } = this;
    const { findings } = world;
    const stay = async (): Promise<number> => {
      const door = await this.#open(user, random);
      const visit = new Visit(world, user, door, random);
      await work(visit).finally(() => door.close());
      return visit.calls;
    };
    const what = `a visit of ${user.mark}`;
    const made = await patiently({ findings, patienceMs: PATIENCE_MS }, what, stay()).catch(
      (error) => findings.add('errors', `${what}: ${messageOf(error)}`),
    );
    return made ?? 0;
  }

  async #open(user: User, random: Random): Promise<Door> {
    const { toolyard, count } = this.world;
    const way = random.below(3);
    count(`visits ${['to the manager', 'in a scope', 'through the gateway'][way]}`);
    if (way === 2) return gatewayDoor(user, this.gatewayUrl);
    return directDoor(user, way === 0 ? toolyard : toolyard.scope({ caller: user.caller }));
  }
}

function* endlessly<Item>(items: readonly Item[], random: Random): Generator<Item, never> {
  for (;;) yield* random.shuffled(items);
}
