// Uses `toolyard` with the config that its argument names, prints what came of it, and ends by itself.
import { createToolyard } from 'toolyard';
import { callOverHttp, outcomeOf } from './calls.mjs';

async function main() {
  const manager = await createToolyard({ config: process.argv[2] });
  const report = {
    ...(await callOverHttp(manager)),
    stdio: await outcomeOf(manager.callTool('local__echo', { text: 'piped' })),
    checked: await outcomeOf(manager.callTool('local__add', { a: 'one' })),
    proxied: await outcomeOf(manager.callTool('proxied__echo', { text: 'relayed' })),
    clean: await outcomeOf(manager.callTool('clean__echo', { text: 'let in' })),
    malware: await outcomeOf(manager.callTool('malware__echo', { text: '' })),
    builtin: await outcomeOf(manager.callTool('shell', { command: 'echo built in' })),
    plugin: await outcomeOf(manager.callTool('text__greet', { name: 'plugin' })),
  };
  await manager.close();
  console.log(JSON.stringify(report));
}

main();
