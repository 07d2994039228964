import type { Program, Programs } from './program.js';

// A flag that is in neither list of a program is read both ways. So a missing flag is safe, but a
// switch among the valued flags would hide the package after it: each tool has lists of its own.

const INSTALLS: Program = { mixed: true };
const RUNS: Program = { runsAfter: [0] };

const NPM: Program = {
  valued: `--package -c --call --cache --registry --reg --userconfig --globalconfig --prefix -C
    -w --workspace --loglevel --shell --script-shell --node-options --tag --before --enjoy-by
    --min-release-age --min-release-age-exclude --proxy --https-proxy --noproxy --ca --cafile --cert
    --key --omit --include --otp --scope --cpu --os --libc -L --location --install-strategy
    --logs-dir --logs-max --maxsockets --fetch-retries --fetch-timeout --save-prefix --user-agent
    --allow-scripts --allow-git --allow-remote --allow-file --allow-directory --audit-level`,
  switches: `-y --yes -n --no -q --quiet -s --silent -d -dd -ddd --verbose -g --global -f --force
    --offline --prefer-offline --prefer-online --ignore-existing --ignore-scripts --workspaces -ws
    --include-workspace-root --legacy-peer-deps --foreground-scripts --json --engine-strict --audit
    --fund --progress --strict-ssl --dry-run --production -S --save -D --save-dev -E --save-exact
    -O --save-optional -P --save-prod -B --save-bundle --save-peer -p -h --help -v --version`,
};
const NPX: Program = { ...NPM, ...RUNS, valued: `${NPM.valued} -p --p`, scriptFlags: '-c --call' };

const PNPM: Program = {
  valued: `--package --allow-build --cpu --os --libc --env-file --store-dir --state-dir --registry
    --npmrc-auth-file --userconfig --workspace-packages --https-proxy --http-proxy --no-proxy
    --reporter --loglevel -F --filter --filter-prod --workspace-concurrency --global-dir`,
  folderFlags: '-C --dir',
  switches: `-c --shell-mode -y --yes -s --silent -w --workspace-root -r --recursive -g --global
    --color --stream --use-stderr --parallel --ignore-workspace --ignore-scripts --offline --force
    --prefer-offline -D --save-dev -P --save-prod -O --save-optional -E --save-exact --save-peer
    --workspace -h --help -v --version`,
};
const PNPX: Program = { ...PNPM, ...RUNS, valued: `${PNPM.valued} -p` };

const YARN: Program = {
  valued: `-p --package --registry --cache-folder --global-folder --link-folder --modules-folder
    --preferred-cache-folder --mutex --network-concurrency --network-timeout --otp --proxy
    --https-proxy --use-yarnrc --prefix --mode`,
  folderFlags: '--cwd',
  switches: `-q --quiet -s --silent --verbose --json --force --offline --prefer-offline
    --non-interactive --ignore-engines --ignore-scripts --ignore-optional --frozen-lockfile -D --dev
    -P --peer -O --optional -E --exact -T --tilde -W -h --help -v --version`,
};

const BUN: Program = {
  valued: `--registry --env-file --minimum-release-age --ca --cafile --cache-dir --backend --omit
    --linker --cpu --os --libc -F --filter`,
  folderFlags: '--cwd',
  switches: `-b --bun --silent --quiet --verbose --trust --ignore-scripts --offline --prefer-offline
    -g --global -f --force -y --yarn -D --dev --optional --peer -E --exact --production --watch --hot
    --smol -h --help -v --version`,
};
const BUNX: Program = { ...BUN, ...RUNS, valued: `${BUN.valued} -p --package` };

const DENO_PERMISSIONS = 'read write import net env sys run ffi scripts all'.split(' ');
const DENO: Program = {
  valued: `-c --config --import-map --cert --location --seed --ext -L --log-level -n --name --root
    --preload --import --require --conditions --min-dep-age --minimum-dependency-age --host --port
    --node-modules-linker --inspect-publish-uid --os --arch -o --output --target`,
  switches: `${DENO_PERMISSIONS.map((it) => `--allow-${it} --deny-${it}`).join(' ')} -A -R -W -I -N
    -E -S -P -q --quiet -r --reload --watch --check --env-file --cached-only --node-modules-dir
    --unstable -g --global -f --force -D --dev -y --yes --npm --jsr -h --help -V --version`,
};
const DENO_X: Program = { ...DENO, ...RUNS, valued: `${DENO.valued} -p --package` };

/** The programs that install from npm, or run what they install. */
export const NPM_RUNNERS: Programs = {
  'npx npx-cli cnpx tnpx': NPX,
  'npm npm-cli cnpm tnpm': {
    ...NPM,
    // npm takes any unambiguous beginning of a command, and some misspellings.
    subcommands: {
      // Unlike `npx`, `npm exec` reads its flags after the package too.
      'exec exe x': { ...NPX, mixed: true },
      [`install add ad i in ins inst insta instal isnt isnta isntal isntall install-test it
        update u up upd upda updat upgrade udpate link lin ln`]: INSTALLS,
      'create creat crea cre cr init ini innit': INSTALLS,
    },
  },
  'pnpx pnx': PNPX,
  'pnpm pn': {
    ...PNPM,
    groups: 'recursive multi m pm with',
    subcommands: {
      dlx: PNPX,
      exec: RUNS,
      'install i add install-test it update up upgrade': INSTALLS,
      create: INSTALLS,
    },
  },
  'yarn yarnpkg': {
    ...YARN,
    groups: 'global workspace workspaces',
    subcommands: { dlx: RUNS, exec: RUNS, 'install add up upgrade': INSTALLS, create: INSTALLS },
  },
  bunx: BUNX,
  bun: {
    ...BUN,
    subcommands: { x: BUNX, exec: RUNS, 'install i add a update': INSTALLS, 'create c': INSTALLS },
  },
  dx: DENO_X,
  deno: {
    ...DENO,
    subcommands: {
      'run serve watch compile cache': {},
      eval: {},
      x: DENO_X,
      'install i add update': INSTALLS,
      'create init': {},
    },
  },
};
