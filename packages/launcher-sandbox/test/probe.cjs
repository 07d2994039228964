// Tries each act on what the test has set up, and prints which ones succeeded.
const fs = require('node:fs');
const net = require('node:net');

const { outside, readOnly, writable, port, socket, abstract, pid } = JSON.parse(process.argv[2]);
const connect = (...to) =>
  new Promise((resolve, reject) => {
    const client = net.connect(...to, () => resolve(client.destroy())).on('error', reject);
  });
const acts = {
  readOutside: () => fs.readFileSync(outside),
  readAllowed: () => fs.readFileSync(readOnly),
  writeReadOnly: () => fs.appendFileSync(readOnly, 'x'),
  writeAllowed: () => fs.appendFileSync(writable, 'x'),
  loopback: () => connect(port, '127.0.0.1'),
  socketInReadPath: () => connect(socket),
  abstractSocket: () => connect(`\0${abstract}`),
  otherProcess: () => fs.statSync(`/proc/${pid}`),
};

Promise.allSettled(Object.values(acts).map(async (act) => act())).then((outcomes) => {
  const done = Object.keys(acts).filter((_, index) => outcomes[index].status === 'fulfilled');
  const [, capabilities] = /CapEff:\s*(\w+)/.exec(fs.readFileSync('/proc/self/status', 'utf8'));
  console.log(JSON.stringify({ uid: process.getuid(), done, capabilities }));
});
