import { existsSync } from 'node:fs';
import type { Destination } from './destination.js';
import { RELAY_PATH, SOCKET_PATH } from './inside/paths.js';

/** Below the ports that the system hands out, and not one that servers favour. */
const PROXY_PORT = 31_280;
const PERL = '/usr/bin/perl';
const BASH = '/bin/bash';

/**
 * Opens the relay's ports, which takes Perl a tenth of Node's time, and leaves a process that becomes
 * the relay at the first connection. A Node server seldom makes one, since it has the preload. The
 * numbers are Linux's for AF_UNIX, AF_INET, AF_INET6 and SOCK_STREAM, which spares loading a module.
 */
const ON_DEMAND = String.raw`
my ($server, $node, $places, @command) = ($$, @ARGV);
my ($failed, $host, @sockets, @opened, $watched, $stopping) = 'The relay for sandbox.network did not start';
delete $ENV{PERL_BADLANG};
defined(my $child = fork) or die "$failed: $!\n";
if ($child) {
  waitpid $child, 0;
  exit 1 if $?;
  exec { $command[0] } @command;
  warn "$command[0] could not be started in its sandbox: $!\n";
  exit 127;
}
socket($host, 1, 1, 0) && connect($host, pack 'S Z*', 1, '${SOCKET_PATH}') && close $host or die "$failed: $!\n";
$^F = 65535;
for my $place (split ' ', $places) {
  my ($address, $port, $socket) = split /,/, $place;
  my $name = $address eq '::1' ? pack('S n x19 C x4', 10, $port, 1) : pack('S n C4 x8', 2, $port, split /\./, $address);
  unless (socket($socket, unpack('S', $name), 1, 0) && bind($socket, $name) && listen($socket, 511)) {
    @sockets ? next : die "$failed: $!\n";
  }
  push @sockets, $socket;
  push @opened, "$place," . fileno $socket;
  vec($watched, fileno $socket, 1) = 1;
}
$SIG{$_} = sub { $stopping = 1 } for qw(TERM INT HUP);
defined($child = fork) or die "$failed: $!\n";
exit if $child;
open STDIN, '<', '/dev/null'; open STDOUT, '>', '/dev/null'; open STDERR, '>', '/dev/null';
until (select(my $ready = $watched, undef, undef, $stopping ? 0.005 : 1) > 0) { kill 0, $server or exit }
%ENV = (ELECTRON_RUN_AS_NODE => 1);
exec { $node } $node, '${RELAY_PATH}', $server, @opened;
`;

/** Starts the relay, and waits until it listens. */
const AT_ONCE = String.raw`
(
  said=$(exec /usr/bin/env -i ELECTRON_RUN_AS_NODE=1 "$1" ${RELAY_PATH} $$ $2 </dev/null 2>&1 &)
  case $said in *ready) exit 0; esac
  printf 'The relay for sandbox.network did not start: %s\n' "$said" >&2
  exit 1
) || exit
shift 2
exec "$@"
`;

/** How a sandbox gets its relay. */
export interface RelayPrefix {
  /**
   * A command that sets the relay up and then becomes the command that follows it. So the server has
   * the streams, signals and exit code to itself, and the relay is not its child.
   */
  prefix: string[];
  /** For the prefix alone. */
  env: Record<string, string>;
  /** Where the relay leads to the proxy. */
  proxyUrl: string;
}

/** The relay for these listed loopback ports, beside a server that has variables of these names. */
export function relayPrefix(loopback: readonly Destination[], variables: string[]): RelayPrefix {
  let port = PROXY_PORT;
  while (loopback.some((listed) => listed.port === port)) port++;
  const proxyUrl = `http://127.0.0.1:${port}`;
  const places = [{ host: '127.0.0.1', port }, ...loopback].map((it) => `${it.host},${it.port}`);
  const args = [process.execPath, places.join(' ')];
  if (existsSync(PERL) && !variables.some((name) => name.startsWith('PERL'))) {
    // Or Perl would complain of a locale that is not installed.
    return { prefix: [PERL, '-e', ON_DEMAND, '--', ...args], env: { PERL_BADLANG: '0' }, proxyUrl };
  }
  // Dash drops a variable whose name it could not use itself, such as `api-key`.
  const needsBash = variables.some((name) => !/^[A-Za-z_]\w*$/.test(name)) && existsSync(BASH);
  const shell = needsBash ? [BASH, '--norc', '-p'] : ['/bin/sh'];
  return { prefix: [...shell, '-c', AT_ONCE, 'sh', ...args], env: {}, proxyUrl };
}
