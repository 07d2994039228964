import type { Program, Programs } from './program.js';

const RUNS: Program = { runsAfter: [0] };
const INSTALLS: Program = { mixed: true };

const NPM: Program = {
  valued: `-p --package -c --call --cache --registry --userconfig --globalconfig --prefix -C
    -w --workspace --loglevel --shell --script-shell --node-options --tag --before --proxy
    --https-proxy --noproxy --cafile --omit --include --otp --scope --dir --cwd --filter
    --reporter --store-dir --allow-build`,
  switches: `-y --yes -n --no -q --quiet -s --silent -d --verbose -g --global -f --force
    --offline --prefer-offline --prefer-online --ignore-existing --ignore-scripts --workspaces -ws
    --include-workspace-root --legacy-peer-deps --foreground-scripts --json --bun -b --shell-mode
    -h --help -v --version`,
};
const NPX: Program = { ...NPM, ...RUNS, scriptFlags: '-c --call' };
const NPM_SUBCOMMANDS: Programs = { 'install i add': INSTALLS, 'create init': INSTALLS };

const INDEX_FLAGS = '-i --index-url --extra-index-url -f --find-links';

const UV: Program = {
  valued: `${INDEX_FLAGS} --index --default-index --from -w --with --with-editable
    --with-requirements -r --requirement --requirements -e --editable -c --constraint --constraints
    -b --build-constraints --overrides -p --python --python-platform --python-preference
    --env-file --index-strategy --keyring-provider -P --upgrade-package --resolution --prerelease
    --fork-strategy --exclude-newer --exclude-newer-package --reinstall-package --link-mode -C
    --config-setting --config-settings-package --no-build-isolation-package --no-build-package
    --no-binary-package --cache-dir --refresh-package --color --allow-insecure-host --directory
    --project --config-file --extra --no-extra --group --no-group --only-group --package
    --torch-backend -t --target --prefix --no-editable-package --no-sources-package
    --upgrade-group --prerelease-package`,
  switches: `-q --quiet -v --verbose -n -U --upgrade --isolated --offline --refresh
    --reinstall --native-tls --system-certs --managed-python --compile-bytecode --preview --frozen
    --locked --active --exact --all-extras --all-groups --all-packages --dev --only-dev -m --module
    -s --script --gui-script --lfs --force --system -h --help -V --version`,
};

const PIP: Program = {
  valued: `${INDEX_FLAGS} --spec --python --pip-args --preinstall --with --suffix --backend
    -r --requirement -e --editable -c --constraint -t --target --prefix --root --cache-dir --proxy
    --timeout --retries --trusted-host --cert --no-binary --only-binary --progress-bar`,
  switches: `-q --quiet -v --verbose --path --pypackages --system-site-packages --global
    --fetch-missing-python --force -h --help --version`,
};

/** The programs that install packages, or run them. */
export const RUNNERS: Programs = {
  'npx npx-cli': NPX,
  pnpx: NPX,
  bunx: NPX,
  // Unlike `npx`, `npm exec` reads its flags after the package too.
  'npm npm-cli': {
    ...NPM,
    subcommands: { ...NPM_SUBCOMMANDS, 'exec exe x': { ...NPX, mixed: true } },
  },
  pnpm: { ...NPM, subcommands: { ...NPM_SUBCOMMANDS, dlx: NPX, exec: RUNS } },
  yarn: { ...NPM, subcommands: { ...NPM_SUBCOMMANDS, dlx: NPX, exec: RUNS } },
  bun: { ...NPM, subcommands: { ...NPM_SUBCOMMANDS, x: NPX, exec: RUNS } },
  deno: {
    valued: `-c --config --import-map --cert --location --seed --ext -L --log-level -n --name
      --root --preload --conditions`,
    subcommands: { run: {}, x: {}, serve: {}, install: {} },
  },
  node: {
    runs: ({ all }) => (/np[mx]-cli\.js$/.test(all[0]?.text ?? '') ? [{ command: all }] : []),
  },

  uvx: { ...UV, ...RUNS },
  uv: {
    ...UV,
    subcommands: {
      run: RUNS,
      add: INSTALLS,
      tool: { subcommands: { 'run uvx': RUNS, install: INSTALLS } },
      pip: { subcommands: { install: INSTALLS } },
    },
  },
  pipx: { ...PIP, subcommands: { run: RUNS, install: INSTALLS } },
  pip: { ...PIP, subcommands: { install: INSTALLS } },
  python: {
    valued: '-m -c -W -X',
    runs({ all, flags }) {
      const module = flags.find(({ name }) => name === '-m');
      return module ? [{ command: [module.value, ...all.slice(module.next)] }] : [];
    },
  },
};
