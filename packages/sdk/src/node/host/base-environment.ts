import { ToolyardError } from '@toolyard/core';

/** Variables by name. */
export type Environment = Readonly<Record<string, string | undefined>>;

const INHERITED = new Set(
  [
    'PATH HOME USER LOGNAME SHELL TERM LANG LANGUAGE TZ TMPDIR TEMP TMP',
    'XDG_CACHE_HOME XDG_CONFIG_HOME XDG_DATA_HOME XDG_STATE_HOME',
    'HTTP_PROXY HTTPS_PROXY ALL_PROXY NO_PROXY NODE_USE_ENV_PROXY',
    'SSL_CERT_FILE SSL_CERT_DIR NODE_EXTRA_CA_CERTS NODE_USE_SYSTEM_CA',
    'REQUESTS_CA_BUNDLE CURL_CA_BUNDLE UV_NATIVE_TLS UV_SYSTEM_CERTS DO_NOT_TRACK',
  ].flatMap((names) => names.split(' ')),
);

const INHERITED_ON_WINDOWS = new Set(
  [
    'PATHEXT COMSPEC SYSTEMROOT SYSTEMDRIVE WINDIR OS PROCESSOR_ARCHITECTURE NUMBER_OF_PROCESSORS',
    'USERNAME USERDOMAIN USERPROFILE HOMEDRIVE HOMEPATH APPDATA LOCALAPPDATA',
    'PROGRAMDATA PROGRAMFILES PROGRAMFILES(X86) PROGRAMW6432',
  ].flatMap((names) => names.split(' ')),
);

/** The extension's variables, laid over those few of the host that any program needs. */
export function childEnvironment(
  own: Readonly<Record<string, string>>,
  host: Environment,
  platform: NodeJS.Platform,
): Record<string, string> {
  const windows = platform === 'win32';
  const merged = new Map<string, [name: string, value: string]>();
  const set = (name: string, value: string) => {
    // Windows ignores the case of names, so `Path` must replace `PATH` and not stand beside it.
    const key = windows ? name.toUpperCase() : name;
    merged.set(key, [key === 'PATH' ? key : name, value]);
  };
  for (const name of Object.keys(host)) {
    const upper = name.toUpperCase();
    const wanted =
      INHERITED.has(upper) ||
      upper.startsWith('LC_') ||
      (windows && INHERITED_ON_WINDOWS.has(upper));
    const value = wanted ? host[name] : undefined;
    if (value !== undefined) set(name, value);
  }
  for (const [name, value] of Object.entries(own)) {
    // Node's own refusal would quote the value.
    if (/^$|[=\0]/.test(name) || value.includes('\0')) {
      throw new ToolyardError(
        'CONFIG_INVALID',
        `The variable ${JSON.stringify(name.split('=')[0])} cannot be passed to a process. Remove "=" from its name, and NUL characters from its name and value.`,
      );
    }
    set(name, value);
  }
  return Object.fromEntries(merged.values());
}
