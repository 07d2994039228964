import { extensionKey, ToolyardError, type Transport, type WebLogin } from '@toolyard/core';
import { lazyImport } from '@toolyard/sdk';
import { stdio } from '@toolyard/transport-stdio';
import type { HostOptions } from '../sections/table.js';

/** The built-in types. But for stdio, which most configs have, each is imported when first used. */
export function defaultTransports(
  { builtins = [], platforms = [], bridge, oauth, loginCommand }: HostOptions,
  protectedPaths?: (workingDirectory: string) => Promise<string[]>,
): Transport[] {
  const sse = lazyHttpTransport('legacy_sse', async () =>
    (await import('@toolyard/transport-sse')).legacySse({ oauth, loginCommand }),
  );
  return [
    stdio(),
    lazyHttpTransport('streamable_http', async () =>
      (await import('@toolyard/transport-http')).streamableHttp({
        oauth,
        loginCommand,
        sseFallback: sse,
      }),
    ),
    sse,
    lazyTransport('openapi', false, async () =>
      (await import('@toolyard/transport-openapi')).openApi(),
    ),
    lazyTransport('builtin', true, async () => {
      const { builtin } = await import('@toolyard/transport-builtin');
      const { builtinServers } = await import('@toolyard/extensions');
      return builtin({ servers: overlay(builtinServers(), builtins), protectedPaths });
    }),
    lazyTransport('platform', false, async () => {
      const { platform } = await import('@toolyard/transport-platform');
      const { platformDefinitions } = await import('@toolyard/extensions');
      return platform({ definitions: overlay(platformDefinitions(), platforms) });
    }),
    lazyTransport('inline_python', true, async () =>
      (await import('@toolyard/transport-inline-python')).inlinePython(),
    ),
    lazyTransport('frontend', false, async () =>
      (await import('@toolyard/transport-frontend')).frontend({ bridge }),
    ),
  ];
}

function lazyTransport(
  type: string,
  containable: boolean,
  load: () => Promise<Transport>,
): Transport {
  let loaded: Transport | undefined;
  const get = lazyImport(async () => {
    loaded = await load();
    return loaded;
  });
  const loading: Transport['config'] = {
    '~standard': { validate: async (value) => (await get()).config['~standard'].validate(value) },
  };
  return {
    apiVersion: 1,
    type,
    containable,
    // After a validation, the manager reads the names of the fields from the real schema.
    get config() {
      return loaded?.config ?? loading;
    },
    // The manager asks this only of a config that has been validated, so the package is there.
    unprefixed: (config) => loaded?.unprefixed?.(config) ?? false,
    connect: async (config, context) => (await get()).connect(config, context),
  };
}

/** The same for a type that has a login. */
function lazyHttpTransport(type: string, load: () => Promise<Transport>): Transport {
  const get = lazyImport(load);
  const loaded = async (): Promise<WebLogin> => {
    const { login } = await get();
    if (login) return login;
    const message = `The installed package for ${type} is too old for logins on the web. Update it.`;
    throw new ToolyardError('CONFIG_INVALID', message);
  };
  const login: WebLogin = {
    begin: async (...step) => (await loaded()).begin(...step),
    finish: async (...step) => (await loaded()).finish(...step),
    forget: async (...step) => (await loaded()).forget(...step),
  };
  // A spread would read `config` now, before there is a real schema.
  return Object.assign(lazyTransport(type, false, get), { login });
}

/** The host's definitions replace bundled ones of the same name. */
function overlay<Definition extends { name: string }>(
  bundled: readonly Definition[],
  given: readonly Definition[],
): Definition[] {
  const taken = new Set(given.map(({ name }) => extensionKey(name)));
  return [...bundled.filter(({ name }) => !taken.has(extensionKey(name))), ...given];
}
