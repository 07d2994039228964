import { HTTP_KINDS, type HttpKind, startHttpServer } from '../servers/http-fixture.js';
import { median } from '../statistics.js';
import { latency, throughput } from './calls.js';
import { checkList } from './checks.js';
import type { Call, Contender } from './contender.js';
import type { Figures, Fleet } from './job.js';
import { toolOf } from './servers.js';

const FIXTURE = new URL('../servers/http-fixture-server.js', import.meta.url);
const IN_FLIGHT = 32;
/** Of each kind. The kinds share nearly all of their code, which so gets up to four times as many. */
const WARM_UP_CALLS = 3000;
const LONGEST_WARM_UP_MS = 2000;
const TURNS = 3;
const LATENCY_TURN_MS = 60;
const IN_FLIGHT_TURN_MS = 150;
const QUICK_TURN_MS = 5;

interface Client {
  kind: HttpKind;
  contender: Contender;
  echo: Call;
  oneUs: number[];
  manyUs: number[];
}

/** One client for each kind of HTTP server. The kinds take turns, so that no drift favours one. */
export async function timeHttp(
  open: (url: string) => Promise<Contender>,
  fleet: Fleet,
  quick = false,
): Promise<Figures> {
  const origin = await startHttpServer(FIXTURE, { tools: fleet.tools });
  const clients: Client[] = [];
  for (const kind of fleet.httpKinds ?? HTTP_KINDS) {
    const contender = await open(`${origin}/${kind}`);
    checkList(await contender.list(), fleet);
    clients.push({ kind, contender, echo: await toolOf(contender, 'echo'), oneUs: [], manyUs: [] });
  }
  for (const { echo } of quick ? [] : clients) {
    await throughput(echo, IN_FLIGHT_TURN_MS, IN_FLIGHT);
    await latency(echo, LONGEST_WARM_UP_MS, WARM_UP_CALLS);
  }
  for (let turn = 0; turn < (quick ? 1 : TURNS); turn++) {
    for (const { echo, oneUs, manyUs } of clients) {
      oneUs.push(await latency(echo, quick ? QUICK_TURN_MS : LATENCY_TURN_MS));
      const perSecond = await throughput(
        echo,
        quick ? QUICK_TURN_MS : IN_FLIGHT_TURN_MS,
        IN_FLIGHT,
      );
      manyUs.push(1e6 / perSecond);
    }
  }
  const figures: Figures = {};
  for (const { kind, contender, oneUs, manyUs } of clients) {
    figures[`${kind} callUs`] = median(oneUs);
    figures[`${kind} inFlightUs`] = median(manyUs);
    await contender.close();
  }
  return figures;
}
