import { messageOf, ToolyardError } from '@toolyard/core';
import { type Demo, demoEntry } from './demo.js';

export const malwareDemo: Demo = {
  id: 'malware',
  title: 'A malicious package is blocked',
  summary: 'Adds an npx command whose package is in the offline advisories.',
  async run({ add, say, check }) {
    // The name is invented, and even with no guard `--offline` would keep npx from fetching it.
    const args = ['--offline', '-y', 'toolyard-invented-malware@1.0.0'];
    say('Adding an extension with this command.', `npx ${args.join(' ')}`);
    const refusal = await add({ type: 'stdio', name: 'demo-malware', cmd: 'npx', args }).catch(
      (error: unknown) => error,
    );
    const isBlocked = refusal instanceof ToolyardError && refusal.code === 'BLOCKED';
    check(isBlocked, 'It was refused with BLOCKED before a process started.', messageOf(refusal));
  },
};

export const blocklistDemo: Demo = {
  id: 'blocklist',
  title: 'LD_PRELOAD is dropped',
  summary: 'Starts a server whose config tries to load a library into it.',
  async run({ manager, add, whoami, say, check }) {
    const name = 'demo-preload';
    const warnings: string[] = [];
    const stop = manager.on('warning', (it) => it.extension === name && warnings.push(it.message));
    say('Starting a server with two variables.', 'LD_PRELOAD=/nonexistent/hook.so\nGREETING=hello');
    await add(demoEntry(name, { LD_PRELOAD: '/nonexistent/hook.so', GREETING: 'hello' })).finally(
      stop,
    );
    const warning = warnings.find((message) => message.includes('LD_PRELOAD'));
    check(warning !== undefined, 'The blocklist warned.', warning);
    const { variables } = await whoami(name);
    check(
      variables.includes('GREETING') && !variables.includes('LD_PRELOAD'),
      'The process has GREETING, but not LD_PRELOAD.',
      variables.sort().join(' '),
    );
  },
};
