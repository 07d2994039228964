import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { isJsonObject, messageOf, ToolyardError } from '@toolyard/core';
import { lazyImport, notInBundle } from '@toolyard/sdk';
import { hasCode } from '@toolyard/sdk/node';
import type Docker from 'dockerode';
import { answerInTime } from './answer-in-time.js';
import { usualHost } from './usual-host.js';

// Named apart from its import, so that bundlers leave it out. Its native addons would fail their builds.
const LIBRARY = 'dockerode';
const loadDockerode = lazyImport<{ default: typeof Docker }>(() =>
  import(/* @vite-ignore */ /* webpackIgnore: true */ LIBRARY).catch((cause: unknown) => {
    if (!hasCode(cause, 'ERR_MODULE_NOT_FOUND')) throw cause;
    throw notInBundle('The Docker client', '@toolyard/launcher-docker', cause);
  }),
);

type Environment = Readonly<Record<string, string | undefined>>;

/** How to reach an engine, in the terms of `http.request`. */
export interface Address {
  protocol: 'http' | 'https';
  socketPath?: string;
  host?: string;
  port?: number;
  ca?: string;
  cert?: string;
  key?: string;
}

/** An engine that has answered. */
export interface Engine {
  docker: Docker;
  address: Address;
}

/** Reaches the engine that is named or, if none is, the platform's usual one. */
export async function connectEngine(
  host: string | undefined,
  environment: Environment,
  signal: AbortSignal,
): Promise<Engine> {
  const address = await addressOf(
    host || environment.DOCKER_HOST || usualHost(environment),
    environment,
  );
  const { default: Dockerode } = await loadDockerode();
  // Members that are left out would be filled from this process's own DOCKER_HOST.
  const docker = new Dockerode({ host: undefined, socketPath: undefined, ...address });
  answerInTime(docker);
  try {
    await new Promise((resolve, reject) => {
      const ping = {
        path: '/_ping',
        method: 'GET',
        statusCodes: { 200: true },
        abortSignal: signal,
      };
      docker.modem.dial(ping, (error, answer) => (error ? reject(error) : resolve(answer)));
    });
  } catch (cause) {
    const where = address.socketPath ?? `${address.host}:${address.port}`;
    throw new Error(
      `no Docker engine answers at ${where} (${messageOf(cause)}). Start Docker, check that this user may use it, or correct DOCKER_HOST.`,
      { cause },
    );
  }
  return { docker, address };
}

/** Whether the engine refused a request with one of these HTTP statuses. */
export function hasStatus(error: unknown, ...statuses: number[]): boolean {
  return isJsonObject(error) && statuses.some((status) => status === error.statusCode);
}

/** Whether a request failed because its container is no more. Podman says 500 if that is recent. */
export function isGone(error: unknown): boolean {
  return hasStatus(error, 404) || /no such container|already been removed/i.test(messageOf(error));
}

async function addressOf(host: string, environment: Environment): Promise<Address> {
  const socketPath = /^(?:unix:\/\/|npipe:\/\/|(?=\/))(.+)/.exec(host)?.[1];
  if (socketPath) return { protocol: 'http', socketPath };
  const [, scheme, name, port] = /^(?:(tcp|https?):\/\/)?([\w.-]+)(?::(\d+))?\/?$/.exec(host) ?? [];
  if (!name) {
    throw new ToolyardError(
      'CONFIG_INVALID',
      "the Docker engine's address is not unix://PATH, npipe://PATH or tcp://HOST:PORT. Correct DOCKER_HOST; for an engine behind ssh, forward its socket.",
    );
  }
  const folder = environment.DOCKER_CERT_PATH;
  const secure = scheme === 'https' || port === '2376' || !!environment.DOCKER_TLS_VERIFY;
  if (!secure) return { protocol: 'http', host: name, port: Number(port ?? 2375) };
  const [ca, cert, key] = await Promise.all(
    folder ? ['ca', 'cert', 'key'].map((it) => readFile(join(folder, `${it}.pem`), 'utf8')) : [],
  );
  return { protocol: 'https', host: name, port: Number(port ?? 2376), ca, cert, key };
}
