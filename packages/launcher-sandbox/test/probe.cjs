// Tries each act on what the test has set up, and prints which ones succeeded.
const { execFileSync } = require('node:child_process');
const fs = require('node:fs');
const net = require('node:net');

const { outside, readOnly, writable, port, listed, socket, abstract, pid } = JSON.parse(
  process.argv[2],
);
const connect = (...to) =>
  new Promise((resolve, reject) => {
    const client = net.connect(...to, () => resolve(client.destroy())).on('error', reject);
  });
// With no variables it has no preload, so only a port that is open inside the sandbox answers.
const connectFromChild = (to) => {
  const script = `net.connect(${to}, '127.0.0.1').on('data', () => process.exit(0)); process.exitCode = 1`;
  execFileSync(process.execPath, ['-e', script], { env: {}, stdio: 'ignore' });
};
const acts = {
  readOutside: () => fs.readFileSync(outside),
  readAllowed: () => fs.readFileSync(readOnly),
  writeReadOnly: () => fs.appendFileSync(readOnly, 'x'),
  writeAllowed: () => fs.appendFileSync(writable, 'x'),
  loopback: () => connect(port, '127.0.0.1'),
  listed: () => connect(listed, '127.0.0.1'),
  listedFromChild: () => connectFromChild(listed),
  loopbackFromChild: () => connectFromChild(port),
  socketInReadPath: () => connect(socket),
  abstractSocket: () => connect(`\0${abstract}`),
  otherProcess: () => fs.statSync(`/proc/${pid}`),
};

Promise.allSettled(Object.values(acts).map(async (act) => act())).then((outcomes) => {
  const done = Object.keys(acts).filter((_, index) => outcomes[index].status === 'fulfilled');
  const [, capabilities] = /CapEff:\s*(\w+)/.exec(fs.readFileSync('/proc/self/status', 'utf8'));
  console.log(JSON.stringify({ uid: process.getuid(), done, capabilities }));
});
