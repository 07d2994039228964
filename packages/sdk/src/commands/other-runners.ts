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

const FETCHES: Program = { switches: '' };

/** The programs that fetch code from elsewhere than npm and PyPI, and run it. */
export const OTHER_RUNNERS: Programs = {
  'docker podman nerdctl finch': {
    valued: '-H --host -c --context --config -l --log-level --url --connection',
    switches: '-D --debug --tls --tlsverify -r --remote',
    groups: 'container',
    subcommands: CONTAINER_COMMANDS,
  },
  go: { subcommands: { 'run install': FETCHES } },
  cargo: { subcommands: { 'install binstall': FETCHES } },
  gem: { subcommands: { 'install exec': FETCHES } },
  dnx: FETCHES,
  dotnet: { subcommands: { dnx: FETCHES, tool: { subcommands: { 'install exec': FETCHES } } } },
};
