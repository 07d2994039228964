import { type Launcher, messageOf, ToolyardError } from '@toolyard/core';
import { connectEngine } from './engine.js';
import { startInExisting } from './existing-container.js';
import { startInOwn } from './own-container.js';

/** Options of `dockerLauncher`. */
export interface DockerLauncherOptions {
  /**
   * The engine, as `unix://PATH`, `npipe://PATH` or `tcp://HOST:PORT`. Default `DOCKER_HOST`, else
   * the platform's usual socket.
   */
  host?: string;
  /** Where `DOCKER_HOST`, `DOCKER_TLS_VERIFY` and `DOCKER_CERT_PATH` are read. Default: the process's. */
  environment?: Readonly<Record<string, string | undefined>>;
}

/** A launcher that starts every process in a container, and never on the host. */
export function dockerLauncher(options: DockerLauncherOptions = {}): Launcher {
  return {
    async start(spec, context) {
      const { container, extension, signal } = context;
      if (!container) {
        const message = `"${extension}" names no container. Set container: { image } or { id }.`;
        throw new ToolyardError('CONFIG_INVALID', message, { extension });
      }
      try {
        const engine = await connectEngine(
          options.host,
          options.environment ?? process.env,
          signal,
        );
        return 'id' in container
          ? await startInExisting(engine, container.id, spec, context)
          : await startInOwn(engine, container, spec, context);
      } catch (cause) {
        signal.throwIfAborted();
        const code = cause instanceof ToolyardError ? cause.code : 'START_FAILED';
        const message = `"${extension}" could not be started in a container: ${messageOf(cause).trim()}`;
        throw new ToolyardError(code, message, { extension, cause });
      }
    },
  };
}
