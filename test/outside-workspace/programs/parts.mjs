// As host.mjs, with core and two transports. Its argument is a list of entries.
import { ExtensionManager } from '@toolyard/core';
import { streamableHttp } from '@toolyard/transport-http';
import { stdio } from '@toolyard/transport-stdio';
import { callOverHttp, outcomeOf } from './calls.mjs';

async function main() {
  const manager = new ExtensionManager({ transports: [stdio(), streamableHttp()] });
  await manager.addExtensions(JSON.parse(process.argv[2]));
  const report = {
    ...(await callOverHttp(manager)),
    stdio: await outcomeOf(manager.callTool('local__echo', { text: 'piped' })),
  };
  await manager.close();
  console.log(JSON.stringify(report));
}

main();
