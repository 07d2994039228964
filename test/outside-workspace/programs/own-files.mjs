// Uses each part that needs files beside its code, or a CommonJS library, and prints what came of it.
import { codeMode } from '@toolyard/code-mode';
import { systemSecretStore } from '@toolyard/store-keyring';
import { createToolyard } from 'toolyard';
import { outcomeOf } from './calls.mjs';

async function main() {
  const warnings = [];
  process.on('warning', ({ message }) => warnings.push(message));
  const extensions = {
    boxed: { type: 'stdio', cmd: 'true', container: { image: 'none' } },
    listed: { type: 'stdio', cmd: 'true', sandbox: { network: ['example.test'] } },
  };
  const manager = await createToolyard({ config: { extensions } });
  const report = {
    code: await outcomeOf(codeMode(manager).callTool('run_code', { code: 'return 6 * 7;' })),
    container: await outcomeOf(manager.callTool('boxed__echo')),
    hosts: await outcomeOf(manager.callTool('listed__echo')),
  };
  await manager.close();

  const config = { extensions: {}, store: { redis: process.argv[2] } };
  const shared = await createToolyard({ config, onUnheardWarning() {} });
  report.redis = await shared.sharedStore.get('any').catch(({ message }) => message);
  await shared.close();

  await systemSecretStore().get('ANY');
  await new Promise(setImmediate);
  console.log(JSON.stringify({ ...report, warnings: warnings.join('\n') }));
}

main();
