import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { serveOnLoopback, startOsv } from '../../../test-support/osv-server.js';
import { needProgram } from '../../../test-support/programs.js';
import { registryEnvironment } from '../../../test-support/registry-environment.js';
import { createToolyard } from '../src/index.js';
import { project } from './project.js';

test('the real filesystem and time servers run locked and sandboxed with no registry', {
  timeout: 300_000,
}, async (context) => {
  for (const program of ['bwrap', 'uv']) needProgram(context, program);
  const { folder, file, write, start, environment } = project();
  const osv = await startOsv([]);
  writeFileSync(join(folder, 'private.txt'), 'private');
  write({
    lock: { required: true },
    guards: { malware: { endpoint: osv.url, fail_closed: true, timeout: 60 } },
    extensions: {
      files: {
        cmd: 'npx',
        args: ['-y', '@modelcontextprotocol/server-filesystem@2026.8.31', '/'],
        sandbox: true,
      },
      time: { cmd: 'uvx', args: ['mcp-server-time@2026.10.19'], sandbox: true },
    },
  });
  // The machine's own settings lead to its registries.
  const { HOME, XDG_CONFIG_HOME, NODE_EXTRA_CA_CERTS } = registryEnvironment();
  const env = { HOME, XDG_CONFIG_HOME, NODE_EXTRA_CA_CERTS };
  for (const command of ['lock', 'list'])
    expect(await start([command], { env }).ended).toMatchObject({ status: 0 });

  osv.down = true;
  const noWayOut = await serveOnLoopback((request) => request.socket.destroy());
  for (const name of ['HTTP_PROXY', 'HTTPS_PROXY', 'NO_PROXY'])
    for (const spelt of [name, name.toLowerCase()])
      vi.stubEnv(spelt, name === 'NO_PROXY' ? '' : noWayOut);
  vi.stubEnv('TOOLYARD_HOME', environment.TOOLYARD_HOME);
  onTestFinished(() => void vi.unstubAllEnvs());
  const toolyard = await createToolyard({ config: file, workingDirectory: folder });
  onTestFinished(() => toolyard.close());
  const logs: string[] = [];
  toolyard.on('log', ({ message }) => logs.push(message));
  const call = async (name: string, args: object) =>
    JSON.stringify(await toolyard.callTool(name, { ...args }));
  expect(await call('time__get_current_time', { timezone: 'Asia/Tokyo' })).toContain('+09:00');
  expect(await call('files__list_directory', { path: '/usr' })).toContain('[DIR] bin');
  expect(await call('files__read_text_file', { path: join(folder, 'private.txt') })).toMatch(
    /ENOENT|does not exist/,
  );
  expect(logs.join()).not.toContain('Installing');
});
