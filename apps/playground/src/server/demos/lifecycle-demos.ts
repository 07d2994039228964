import { randomBytes } from 'node:crypto';
import type { ExtensionStatus } from '@toolyard/core';
import { type Demo, demoEntry } from './demo.js';

export const crashDemo: Demo = {
  id: 'crash',
  title: 'A server is killed and comes back',
  summary: 'Sends SIGKILL to a running server, then calls it again.',
  async run({ manager, add, whoami, say, check }) {
    const name = 'demo-crash';
    await add(demoEntry(name));
    const before = await whoami(name);
    say(`The server runs as process ${before.pid}. Sending it SIGKILL.`);
    const noticed = new Promise<ExtensionStatus>((resolve) => {
      const stop = manager.on('status', (status) => {
        if (status.name !== name || status.state === 'ready') return;
        stop();
        resolve(status);
      });
    });
    process.kill(before.pid, 'SIGKILL');
    const { state, error } = await noticed;
    check(state === 'restarting', 'The manager noticed, and began a restart.', error?.message);
    const after = await whoami(name);
    check(after.pid !== before.pid, `The next call was answered by process ${after.pid}.`);
  },
};

export const namesDemo: Demo = {
  id: 'names',
  title: 'Two extensions with the same tool name',
  summary: 'Starts two servers that both offer whoami, and calls each.',
  async run({ manager, add, whoami, check }) {
    const names = ['demo-east', 'demo-west'];
    await Promise.all(names.map((name) => add(demoEntry(name))));
    const twins = (await manager.listTools()).filter(
      ({ extension, originalName }) => names.includes(extension) && originalName === 'whoami',
    );
    const listed = new Set(twins.map(({ name }) => name));
    check(listed.size === 2, 'Each has a public name of its own.', [...listed].join('\n'));
    for (const { name, extension } of twins) {
      const { label, pid } = await whoami(extension);
      check(label === extension, `${name} was answered by ${label}, process ${pid}.`);
    }
  },
};

export const rotationDemo: Demo = {
  id: 'rotation',
  title: 'A rotated secret restarts one extension',
  summary: 'Changes a stored key, and adds the same two configs again.',
  async run({ manager, secrets, add, whoami, say, check }) {
    const keyed = { ...demoEntry('demo-keyed'), env_keys: ['PLAYGROUND_DEMO_KEY'] };
    const other = demoEntry('demo-other');
    const rotateAndAdd = async () => {
      await secrets.set('PLAYGROUND_DEMO_KEY', randomBytes(16).toString('hex'));
      await Promise.all([add(keyed), add(other)]);
      const [own, bystander] = await Promise.all([whoami(keyed.name), whoami(other.name)]);
      return { ...own, bystander: bystander.pid, version: manager.toolsVersion };
    };
    const before = await rotateAndAdd();
    say('Two servers run, and one holds a key. Rotating that key in the secret store.');
    const after = await rotateAndAdd();
    check(
      after.pid !== before.pid && after.keyHash !== before.keyHash,
      `${keyed.name} restarted with the new key.`,
      `process ${before.pid} → ${after.pid}\nhash of the key ${before.keyHash} → ${after.keyHash}`,
    );
    check(
      after.bystander === before.bystander,
      `${other.name} is still process ${after.bystander}.`,
    );
    check(
      after.version > before.version,
      `The cache version went from ${before.version} to ${after.version}.`,
    );
  },
};
