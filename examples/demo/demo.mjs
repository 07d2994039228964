// Three official MCP servers behind one list, from a config written for Claude Desktop.
import { fileURLToPath } from 'node:url';
import { createToolyard } from '../../packages/toolyard/dist/index.js';

const config = 'examples/demo/claude_desktop_config.json';
const workingDirectory = fileURLToPath(new URL('../..', import.meta.url));
const manager = await createToolyard({ config, workingDirectory });
try {
  console.log(`Starting the servers of ${config}`);
  await manager.ready();
  const tools = await manager.listTools();
  for (const { name, state, startupMs, error } of manager.status()) {
    console.log(`\n${name}: ${error?.message ?? `${state} in ${startupMs} ms`}`);
    for (const tool of tools.filter(({ extension }) => extension === name))
      console.log(`  ${tool.name}`);
  }

  console.log('\nfilesystem__read_text_file path=LICENSE head=3');
  const file = await manager.callTool('filesystem__read_text_file', { path: 'LICENSE', head: 3 });
  console.log(file.content[0].text.replace(/^/gm, '  '));

  console.log('\neverything__trigger-long-running-operation duration=2 steps=5');
  const { result, notifications } = manager.dispatchToolCall(
    'everything__trigger-long-running-operation',
    { duration: 2, steps: 5 },
  );
  for await (const { type, progress, total } of notifications) {
    if (type === 'progress')
      console.log(`  ${'█'.repeat(progress * 4).padEnd(total * 4, '░')} ${progress}/${total}`);
  }
  console.log(`  ${(await result).content[0].text}`);
} finally {
  await manager.close();
}
console.log('\nAll three servers have stopped.');
