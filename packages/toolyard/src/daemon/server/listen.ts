import { randomBytes, randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { chmodSync, mkdtempSync } from 'node:fs';
import { createServer, type Server, type Socket } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { messageOf, ToolyardError } from '@toolyard/core';
import { Channel } from '../channel.js';
import { isProof, type Purpose, proofOf } from '../protocol.js';
import { ADDRESS_PREFIX, daemonsFolder } from '../record.js';

/** The shortest limit among systems. Node cuts a longer path off without an error. */
const LONGEST_ADDRESS = 103;
const GREETING_MS = 30_000;
/** A client's environment comes with its proof. */
const LONGEST_GREETING = 4 * 2 ** 20;

/** Listens at a new address: in Toolyard's home if a socket can be there, and else in a temporary folder. */
export async function listen(): Promise<{ server: Server; address: string }> {
  if (process.platform === 'win32')
    return listenAt(`\\\\.\\pipe\\${ADDRESS_PREFIX}${randomUUID()}`);
  const name = `${randomBytes(6).toString('hex')}.sock`;
  const faults: string[] = [];
  for (const [index, parent] of [daemonsFolder(), tmpdir(), '/tmp'].entries()) {
    const isHome = index === 0;
    let address = join(parent, isHome ? '' : `${ADDRESS_PREFIX}XXXXXX`, name);
    try {
      if (Buffer.byteLength(address) > LONGEST_ADDRESS) throw new Error('the path is too long');
      if (!isHome) address = join(mkdtempSync(join(parent, ADDRESS_PREFIX)), name);
      const listening = await listenAt(address);
      chmodSync(address, 0o600);
      return listening;
    } catch (error) {
      faults.push(`${parent} (${messageOf(error)})`);
    }
  }
  const message = `No socket can be made in ${faults.join(' or ')}. Set TMPDIR to a local folder with a short path.`;
  throw new ToolyardError('START_FAILED', message);
}

/** Exchanges proofs with a new connection. Whoever does not know the secret is dropped. */
export async function admit(
  socket: Socket,
  secret: string,
): Promise<{ channel: Channel; purpose: Purpose } | undefined> {
  const channel = new Channel(socket);
  const { longestBytes } = channel.lines;
  channel.lines.longestBytes = LONGEST_GREETING;
  const timer = setTimeout(() => socket.destroy(), GREETING_MS);
  const nonce = randomUUID();
  const first = await channel.next<{ nonce?: unknown }>();
  if (typeof first?.nonce === 'string')
    channel.send({ nonce, proof: proofOf('daemon', secret, first.nonce) });
  const second = await channel.next<{ proof?: unknown; purpose?: Purpose }>();
  clearTimeout(timer);
  if (!second?.purpose || !isProof(second.proof, 'client', secret, nonce))
    return void socket.destroy();
  channel.lines.longestBytes = longestBytes;
  return { channel, purpose: second.purpose };
}

async function listenAt(address: string): Promise<{ server: Server; address: string }> {
  // A client whose input has ended still waits for its answers.
  const server = createServer({ allowHalfOpen: true }).listen(address);
  await once(server, 'listening');
  return { server, address };
}
