// The servers that the programs of ./programs call, and what they should report.
import { once } from 'node:events';
import { cpSync, existsSync, readFileSync } from 'node:fs';
import type { ServerResponse } from 'node:http';
import { connect } from 'node:net';
import { join } from 'node:path';
import { json } from 'node:stream/consumers';
import { contractServer } from '@toolyard/sdk/testing';
import { expect, onTestFinished } from 'vitest';
import { serveOnLoopback } from '../../test-support/osv-server.js';

/** What `callOverHttp` gives wherever HTTP works. */
export const HTTP_REPORT = {
  json: 'grüße',
  invalid: expect.stringMatching(/^TOOL_NOT_FOUND/),
  stream: 'ü',
  progress: [1, 2, 3],
  cancelled: expect.stringMatching(/^CANCELLED/),
  heard: '1',
  unreachable: expect.stringMatching(/^UNAVAILABLE: Extension "gone" is down/),
};

/** Entries for a server that answers with JSON, one that streams, and a port where none listens. */
export async function httpServers() {
  const uris = {
    json: await serveMcp(false),
    stream: await serveMcp(true),
    gone: await closedPort(),
  };
  return Object.entries(uris).map(([name, uri]) => ({ type: 'streamable_http', name, uri }));
}

/** Copies the programs into a project. Gives an entry for its stdio server, and ways to watch that. */
export function addPrograms(project: string) {
  cpSync(new URL('./programs', import.meta.url), project, { recursive: true });
  const file = join(project, 'pids');
  const args = [join(project, 'server.mjs'), file];
  const started = (): number[] =>
    existsSync(file) ? readFileSync(file, 'utf8').trim().split('\n').map(Number) : [];
  return {
    local: { type: 'stdio', name: 'local', cmd: process.execPath, args },
    started,
    running: () => started().filter(isRunning),
  };
}

export async function serveMcp(streams: boolean): Promise<string> {
  const open = new Map<unknown, ServerResponse>();
  const { promise: cancelled, resolve: cancel } = deferred();
  let latest: ServerResponse | undefined;
  const receive = contractServer({
    send(message) {
      const response = 'id' in message ? open.get(message.id) : latest;
      const text = JSON.stringify(message);
      response?.write(streams ? `data: ${text}\n\n` : text);
      if ('id' in message) response?.end();
    },
    crash() {},
  });
  return serveOnLoopback(async (request, response) => {
    if (request.method !== 'POST') return response.writeHead(405).end();
    const message = await json(request);
    if (message.id === undefined) {
      response.writeHead(202).end();
      receive(message);
      return message.method === 'notifications/cancelled' && setImmediate(cancel);
    }
    if (message.params?.name === 'cancelled') await cancelled;
    latest = response.writeHead(200, {
      'content-type': streams ? 'text/event-stream' : 'application/json',
    });
    open.set(message.id, response);
    return receive(message);
  });
}

/** A URL that refuses connections. Its port is the near end of one of ours, so that no server takes it. */
export async function closedPort(): Promise<string> {
  const socket = connect(Number(new URL(await serveOnLoopback(() => undefined)).port), '127.0.0.1');
  onTestFinished(() => void socket.destroy());
  await once(socket, 'connect');
  return `http://127.0.0.1:${socket.resume().localPort}`;
}

function deferred() {
  let resolve = (): void => undefined;
  const promise = new Promise<void>((settle) => {
    resolve = settle;
  });
  return { promise, resolve };
}

function isRunning(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch {
    return false;
  }
}
