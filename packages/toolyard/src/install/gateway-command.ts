import { existsSync, realpathSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, dirname, isAbsolute, resolve, sep } from 'node:path';

/** Whatever decides where saved state is, and how the malware check and containers are reached. */
const CARRIED = [
  'TOOLYARD_HOME',
  'TOOLYARD_KEYRING',
  'TOOLYARD_LOGS',
  'TOOLYARD_DAEMON_IDLE',
  'OSV_ENDPOINT',
  'DOCKER_HOST',
  'DOCKER_CERT_PATH',
  'DOCKER_TLS_VERIFY',
  'NODE_EXTRA_CA_CERTS',
  ...['HTTP_PROXY', 'HTTPS_PROXY', 'NO_PROXY'].flatMap((name) => [name, name.toLowerCase()]),
];
const PATHS = new Set(['TOOLYARD_HOME', 'DOCKER_CERT_PATH', 'NODE_EXTRA_CA_CERTS']);
/** The keyring of Linux is behind the session's bus, whose other addresses end with the session. */
const LASTING_BUS = /^unix:path=\/run\/user\/\d+\/bus$/;
const RUNNER_CACHE = /[/\\](?:_npx|dlx(?:-\d+)?|bunx-[^/\\]+|fnm_multishells)[/\\]/;

/** The Toolyard that is running. */
export interface Installation {
  node: string;
  /** The script of the command line. */
  program: string;
  environment: Readonly<Record<string, string | undefined>>;
}

/** How a client starts the gateway, whatever its own folder, `PATH` and variables are. */
export interface GatewayCommand {
  node: string;
  program: string;
  configs: string[];
  variables: Record<string, string>;
  /** Why it may not work, or not for long. */
  warnings: string[];
}

export function gatewayCommand(own: Installation, files: readonly string[]): GatewayCommand {
  const { program, environment } = own;
  const folders = (environment.PATH ?? '').split(delimiter).filter(isLastingFolder);
  const node = lastingNode(own.node);
  const configs = files.map((file) => resolve(file));
  const variables: Record<string, string> = {};
  const warnings: string[] = [];

  // Windows has one variable under every spelling of a name.
  for (const name of CARRIED.filter((it) => Object.keys(environment).includes(it))) {
    const value = environment[name];
    if (!value) continue;
    if (PATHS.has(name)) variables[name] = resolve(value);
    else if (!/^(?!ssh:)[^@]*@|\?|:\/\/[^/@]*:[^/@]*@/.test(value)) variables[name] = value;
    else
      warnings.push(
        `${name} may have a password in it, so it is not written to a client's file. Set it where the client is started.`,
      );
  }
  const { DBUS_SESSION_BUS_ADDRESS: bus = '' } = environment;
  if (LASTING_BUS.test(bus)) variables.DBUS_SESSION_BUS_ADDRESS = bus;
  // `npx` is a script that looks for Node.
  variables.PATH = [...new Set([dirname(node), ...folders])].join(delimiter);

  const fleeting = (what: string, path: string | undefined, fix: string): void => {
    if (path === undefined || !isFleeting(path)) return;
    const place = RUNNER_CACHE.test(path) ? 'a cache' : 'a temporary folder';
    warnings.push(`${what} ${path} is in ${place}, and clients fail once it is gone. ${fix}`);
  };
  fleeting('Node', node, 'Install Node for good, and run this command again with it.');
  fleeting('Toolyard', program, 'Install it for good, and run this command again from there.');
  for (const config of configs)
    fleeting('The config', config, 'Move it, and run this command again.');
  if (variables.TOOLYARD_HOME && isFleeting(variables.TOOLYARD_HOME))
    warnings.push(
      `TOOLYARD_HOME is in a temporary folder, and holds the only copy of the entries that are taken. Uninstall before ${variables.TOOLYARD_HOME} is removed.`,
    );
  return { node, program, configs, variables, warnings };
}

/** Homebrew and Snap remove a version's folder when they upgrade, and keep a link up to date. */
function lastingNode(node: string): string {
  const link = node
    .replace(/\/Cellar\/([^/]+)\/[^/]+\//, '/opt/$1/')
    .replace(/^(\/snap\/[^/]+)\/\d+\//, '$1/current/');
  return existsSync(link) && realpathSync(link) === node ? link : node;
}

/** A package's own programs are on the `PATH` only while one of its scripts, or `npx`, runs. */
function isLastingFolder(folder: string): boolean {
  const isPassing = /node_modules|[${]/.test(folder) || isFleeting(folder + sep);
  return isAbsolute(folder) && !isPassing && existsSync(folder);
}

function isFleeting(path: string): boolean {
  const temporary = [tmpdir(), '/tmp', '/var/tmp']
    .filter((folder) => existsSync(folder))
    .flatMap((folder) => [folder, realpathSync(folder)]);
  return RUNNER_CACHE.test(path) || temporary.some((folder) => path.startsWith(folder + sep));
}
