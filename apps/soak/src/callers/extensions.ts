import { builtFile } from '../subjects/subject.js';

/** The extensions that the callers use, each with far fewer places than there are callers. */
export const EXTENSIONS = {
  web: { key: 'WEB_KEY', per: 'caller', max_instances: 20 },
  brief: { key: 'WEB_KEY', per: 'caller', max_instances: 20, idle_timeout: 0.03 },
  chat: { key: 'WEB_KEY', per: 'session', max_instances: 20 },
  team: { key: undefined, per: 'tenant', max_instances: 10 },
  local: { key: 'LOCAL_KEY', per: 'caller', max_instances: 8 },
  desk: { key: 'LOCAL_KEY', per: 'session', max_instances: 8, idle_timeout: 0.3 },
} as const;

export type ExtensionName = keyof typeof EXTENSIONS;
export type KeyName = 'WEB_KEY' | 'LOCAL_KEY';

export const NAMES = Object.keys(EXTENSIONS) as ExtensionName[];

/** The config. Another revision replaces every instance. */
export function configOf(folder: string, uri: string, revision: number): object {
  const entries = NAMES.map((name) => {
    const { key, ...common } = EXTENSIONS[name];
    const reference = `\${caller:${key}}`;
    const own =
      key === 'LOCAL_KEY'
        ? {
            cmd: process.execPath,
            args: [builtFile('user-stdio-server'), folder, name, `${common.max_instances}`],
            envs: { KEY: reference, REVISION: `${revision}` },
          }
        : {
            uri,
            headers: {
              Revision: `${revision}`,
              ...(key && { Authorization: `Bearer ${reference}` }),
            },
          };
    return [name, { ...common, ...own }];
  });
  return { extensions: Object.fromEntries(entries), guards: { malware: false } };
}
