// Usage: host.mjs shell COMMAND | host.mjs remember LABEL COUNT. Prints each step that it has made.
import { ExtensionManager } from '@toolyard/core';
import { builtin } from '@toolyard/transport-builtin';
import { builtinServers } from '../dist/index.js';

const [job, text, count] = process.argv.slice(2);
const manager = new ExtensionManager({ transports: [builtin({ servers: builtinServers() })] });
await manager.addExtension({ type: 'builtin', name: job === 'shell' ? 'developer' : 'memory' });
if (job === 'shell') {
  const onProgress = ({ message }) => process.stdout.write(message ?? '');
  await manager.callTool('shell', { command: text }, { onProgress });
}
for (let step = 0; step < Number(count); step++) {
  const result = await manager.callTool('remember_memory', { category: text, data: `${step}` });
  if (result.isError) throw new Error(result.content[0].text);
  console.log(step);
}
await manager.close();
