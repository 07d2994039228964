import { otherReadings } from './arguments.js';
import type { Program, Programs } from './program.js';

/** `docker run` and `docker exec`: flags, an image or container, then the command. */
const IN_CONTAINER: Program = {
  valued: `--add-host --annotation -a --attach --cap-add --cap-drop --cgroup-parent --cgroupns
    --cidfile -c --cpu-shares --cpus --cpuset-cpus --detach-keys --device --dns --dns-option
    --dns-search --domainname --entrypoint --env-file --expose --gpus --group-add --health-cmd
    -h --hostname --ip --ip6 --ipc -l --label --label-file --link --log-driver --log-opt
    --mac-address -m --memory --memory-reservation --memory-swap --mount --name --net --network
    --network-alias --pid --pids-limit --platform -p --publish --pull --restart --runtime
    --security-opt --shm-size --stop-signal --stop-timeout --storage-opt --sysctl --tmpfs --ulimit
    -u --user --userns --uts -v --volume --volumes-from -w --workdir -H --host --context --config
    --log-level --pod --secret`,
  switches: `-i --interactive -t --tty -d --detach --rm --init --privileged -P --publish-all
    -q --quiet --read-only --sig-proxy --oom-kill-disable --use-api-socket --replace -D --debug`,
  assignFlags: '-e --env',
  runs(args) {
    const entrypoint = args.flags.findLast(({ name }) => name === '--entrypoint')?.value;
    return [args.operands, ...otherReadings(args)].map((words) => ({
      command: [...(entrypoint?.text ? [entrypoint] : []), ...words.slice(1)],
    }));
  },
};
const CONTAINER_COMMANDS: Programs = { 'run create': IN_CONTAINER, exec: IN_CONTAINER };

const GO_RUN: Program = { switches: '-a -n -v -x -race -trimpath' };
const CARGO_INSTALL: Program = {
  mixed: true,
  valued: `--version --vers --index --registry --git --branch --tag --rev --path --root --bin
    --example -F --features -j --jobs --profile --target --target-dir --color --config -Z`,
};
const GEM: Program = { valued: '-v --version -s --source', switches: '' };
const NUGET: Program = {
  valued: '--version --source --add-source --configfile --tool-path --framework -v --verbosity',
  switches: '-y --yes -g --global --local --prerelease --interactive',
};

/** The programs that fetch code from elsewhere than npm and PyPI, and run it. */
export const OTHER_RUNNERS: Programs = {
  'docker podman nerdctl finch': {
    valued: '-H --host -c --context --config -l --log-level --url --connection',
    switches: '-D --debug --tls --tlsverify -r --remote',
    groups: 'container',
    subcommands: CONTAINER_COMMANDS,
  },
  thv: { subcommands: { run: { switches: '', assignFlags: '-e --env' } } },
  go: { valued: '-C', subcommands: { run: GO_RUN, install: GO_RUN } },
  cargo: {
    valued: '--color --config -C -Z',
    // rustup takes a leading `+toolchain` away.
    runs: ({ all: [first, ...rest] }) =>
      first?.text.startsWith('+') ? [{ command: [{ text: 'cargo' }, ...rest] }] : [],
    subcommands: { 'install binstall': CARGO_INSTALL },
  },
  gem: {
    subcommands: {
      'install i update': { ...GEM, mixed: true },
      exec: { ...GEM, valued: `${GEM.valued} -g --gem` },
    },
  },
  dnx: NUGET,
  dotnet: {
    subcommands: { dnx: NUGET, tool: { subcommands: { 'install update exec execute': NUGET } } },
  },
};
