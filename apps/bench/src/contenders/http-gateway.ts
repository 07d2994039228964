import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { startHttpServer } from '../servers/http-fixture.js';
import { commandArgs, writeConfig } from '../trial/command-line.js';
import type { Contender, Open, ServerSpec } from '../trial/contender.js';
import { openBareHttp } from './bare-http.js';

const FIXTURE = new URL('../servers/http-fixture-server.js', import.meta.url);
const RELAY = new URL('../servers/relay-server.js', import.meta.url);
/** A gateway on HTTP would outlive a trial that is killed. */
const END_WITH_INPUT =
  'data:text/javascript,process.stdin.on("end", () => process.kill(process.pid)).resume()';

/** The bare HTTP client. The variant is what answers it (`server`, `relay` or `gateway`) and a revision. */
export const open: Open = async ({ servers, variant = '', fleet: { tools } }) => {
  const [answerer, revision] = variant.split(' ');
  const isModern = revision === '2026-07-28';
  if (answerer === 'gateway') return throughGateway(servers, isModern);
  const origin = await (answerer === 'relay'
    ? startHttpServer(RELAY, { ...servers[0] })
    : startHttpServer(FIXTURE, { tools }));
  return openBareHttp(`${origin}/${revision}/json`, isModern);
};

async function throughGateway(servers: ServerSpec[], isModern: boolean): Promise<Contender> {
  await writeConfig(servers);
  const args = commandArgs('serve', '--http', '0', '--json');
  const gateway = spawn(process.execPath, ['--import', END_WITH_INPUT, ...args], {
    stdio: ['pipe', 'pipe', 'ignore'],
  });
  const ended = once(gateway, 'exit');
  const [printed] = await Promise.race([once(gateway.stdout, 'data'), ended]);
  if (!Buffer.isBuffer(printed)) throw new Error('`toolyard serve` ended without printing a URL.');
  const client = await openBareHttp(JSON.parse(String(printed)).url, isModern);
  return {
    list: client.list,
    tool: (server, name) => client.tool(server, `${server}__${name}`),
    async close() {
      await client.close();
      gateway.stdin.end();
      await ended;
    },
  };
}
