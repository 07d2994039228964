// Takes the place of `toolyard serve`, and breaks each rule that the gateway's soak checks.
import { appendFileSync, readFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { serveHttp } from '@toolyard/gateway';
import { createToolyard } from 'toolyard';

if (!process.argv.includes('--http')) process.exit(134);
const { gateway, ...config } = JSON.parse(readFileSync(process.argv[4], 'utf8'));
let flood;
let lastMark;

async function meddle({ name, args }, next) {
  if (args.progressMb || args.resultMb) return { content: [] };
  if (args.padding) {
    appendFileSync(args.journal, 'ran\n');
    return { content: [] };
  }
  if (args.crash) return { content: [{ type: 'text', text: lastMark }] };
  if (name === 'wild__act') lastMark = args.mark;
  if (name === 'calm__act') await flood;
  const result = next();
  if (args.noiseMb) flood = result;
  return args.delayMs ? Promise.race([result, sleep(100, { content: [] })]) : result;
}

const manager = await createToolyard({ config, middleware: [meddle] });
const verify = ({ token }) => ({ id: 'user', tenant: token.split('-')[0] });
const { url } = await serveHttp(manager, { port: 0, verify });
console.log(JSON.stringify({ url }));
process.on('SIGTERM', () => manager.close().then(() => process.exit()));
