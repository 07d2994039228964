import type { Program, Programs } from './program.js';

const INSTALLS: Program = { mixed: true };
const RUNS: Program = { runsAfter: [0] };

const INDEX_FLAGS = '-i --index-url --extra-index-url -f --find-links';

const UV: Program = {
  valued: `${INDEX_FLAGS} --index --default-index --from -w --with --with-editable
    --with-requirements --with-executables-from -r --requirement --requirements -e --editable
    -c --constraint --constraints -b --build-constraints --override --overrides --excludes
    -p --python --python-platform --python-version --python-preference --env-file --index-strategy
    --keyring-provider -P --upgrade-package --resolution --prerelease --fork-strategy
    --exclude-newer --exclude-newer-package --reinstall-package --link-mode -C --config-setting
    --config-settings-package --no-build-isolation-package --no-build-package --no-binary-package
    --cache-dir --refresh-package --color --allow-insecure-host --directory --project --config-file
    --extra --no-extra --group --no-group --only-group --package --torch-backend -t --target
    --prefix --no-editable-package --no-sources-package --no-install-package --upgrade-group
    --prerelease-package --bounds --branch --rev --tag --optional --marker --cert --only-binary`,
  switches: `-q --quiet -v --verbose -n -U --upgrade --isolated --offline --refresh
    --reinstall --native-tls --system-certs --managed-python --compile-bytecode --preview --frozen
    --locked --active --exact --all-extras --all-groups --all-packages --dev --only-dev -m --module
    -s --script --gui-script --lfs --force --system --break-system-packages --require-hashes
    --strict --user --raw --dry-run --pre -h --help -V --version`,
};
const UVX: Program = { ...UV, ...RUNS };

const PIP: Program = {
  valued: `${INDEX_FLAGS} --python -r --requirement -e --editable -c --constraint -t --target
    --prefix --root --src --platform --python-version --implementation --abi --upgrade-strategy
    -C --config-settings --cache-dir --proxy --timeout --retries --trusted-host --cert --client-cert
    --no-binary --only-binary --progress-bar --root-user-action --report --log --exists-action
    --keyring-provider --use-feature --use-deprecated --group --uploaded-prior-to`,
  switches: `-q --quiet -v --verbose -U --upgrade --user --pre --force-reinstall -I
    --ignore-installed --ignore-requires-python --break-system-packages --prefer-binary --isolated
    --require-hashes --disable-pip-version-check --dry-run -h --help -V --version`,
};

const PIPX: Program = {
  valued: `-i --index-url --spec --python --python-args --pip-args --preinstall --with --suffix
    --backend --fetch-python --cooldown -r --requirement --include-resources-from --app --lock
    --upgrade-strategy --output`,
  switches: `-q --quiet -v --verbose --path --pypackages --system-site-packages --global -e
    --editable --fetch-missing-python -f --force -U --upgrade --refresh --include-deps
    --include-apps --with-suffix --skip-maintenance -h --help --version`,
};

/** The programs that install from PyPI, or run what they install. */
export const PYTHON_RUNNERS: Programs = {
  uvx: UVX,
  'uv uvw': {
    ...UV,
    subcommands: {
      run: RUNS,
      add: { ...INSTALLS, valued: `${UV.valued} -m --script` },
      tool: { subcommands: { 'run uvx': RUNS, 'install upgrade update': INSTALLS } },
      pip: {
        subcommands: {
          install: { ...INSTALLS, valued: `${UV.valued} --no-binary` },
          sync: INSTALLS,
        },
      },
    },
  },
  pipx: {
    ...PIPX,
    subcommands: {
      run: RUNS,
      'install upgrade reinstall': INSTALLS,
      inject: INSTALLS,
      runpip: { runs: ({ operands }) => [{ command: [{ text: 'pip' }, ...operands.slice(1)] }] },
    },
  },
  pip: { ...PIP, subcommands: { 'install download wheel': INSTALLS } },
  poetry: {
    valued: '-P --project -G --group -E --extras --source --python --platform --markers',
    switches: '-q --quiet -v --verbose -n --ansi -D --dev',
    folderFlags: '-C --directory',
    groups: 'self',
    subcommands: { run: { ...RUNS, assigns: true }, add: INSTALLS },
  },
  fastmcp: { mixed: true, valued: '--with --with-editable --with-requirements --python' },
  pdm: {
    switches: '',
    valued: '-p --project -G --group',
    groups: 'self plugin',
    subcommands: { 'add update': INSTALLS },
  },
  pipenv: {
    switches: '',
    valued: '--python -r --requirements',
    subcommands: { 'install update upgrade': INSTALLS },
  },
  rye: { switches: '', groups: 'tools', subcommands: { 'add install': INSTALLS } },
};
