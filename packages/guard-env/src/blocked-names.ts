/** What is blocked, by what it would let a config do. A trailing `*` stands for any ending. */
const BLOCKED: Readonly<Record<string, string>> = {
  'changes which programs are found': 'PATH PATHEXT SystemRoot windir ComSpec',
  'changes what is loaded into a process': 'LD_* DYLD_* APPINIT_DLLS GCONV_PATH',
  'makes an interpreter or tool run other code': `
    NODE_OPTIONS NODE_PATH npm_config_node_options npm_config_script_shell npm_config_call
    pnpm_config_node_options pnpm_config_script_shell pnpm_config_pnpmfile npm_config_pnpmfile
    pnpm_config_global_pnpmfile npm_config_global_pnpmfile YARN_YARN_PATH YARN_PLUGINS
    YARN_SCRIPT_SHELL BUN_OPTIONS BUN_INSPECT_PRELOAD UV_ENV_FILE UV_PYTHON_INSTALL_MIRROR
    UV_PYPY_INSTALL_MIRROR UV_PYTHON_DOWNLOADS_JSON_URL
    PYTHONPATH PYTHONHOME PYTHONSTARTUP PYTHONUSERBASE RUBYOPT RUBYLIB GEM_PATH GEM_HOME
    PERL5OPT PERL5LIB CLASSPATH JAVA_TOOL_OPTIONS _JAVA_OPTIONS JDK_JAVA_OPTIONS
    GO111MODULE GOROOT DOTNET_STARTUP_HOOKS BASH_ENV BASH_FUNC_* GIT_SSH_COMMAND`,
  'moves what a process trusts as its own':
    'SESSIONNAME TEMP TMP LOCALAPPDATA USERPROFILE HOMEDRIVE HOMEPATH',
  'switches off certificate checks': 'NODE_TLS_REJECT_UNAUTHORIZED',
  'changes which package a name installs': `
    npm_config_registry npm_config_@* npm_config_package npm_config_userconfig
    npm_config_globalconfig UV_INDEX* UV_DEFAULT_INDEX UV_EXTRA_INDEX_URL UV_FIND_LINKS
    UV_CONFIG_FILE PIP_INDEX_URL PIP_EXTRA_INDEX_URL PIP_FIND_LINKS PIP_CONFIG_FILE
    pnpm_config_registry pnpm_config_registries pnpm_config_@* pnpm_config_userconfig
    pnpm_config_globalconfig pnpm_config_npmrc_auth_file pnpm_config_overrides
    YARN_REGISTRY YARN_@* YARN_NPM_REGISTRY_SERVER YARN_NPM_REGISTRIES* YARN_NPM_SCOPES*
    YARN_RC_FILENAME YARN_USERCONFIG BUN_CONFIG_REGISTRY COREPACK_NPM_REGISTRY JSR_URL
    UV_OVERRIDE UV_CONSTRAINT UV_BUILD_CONSTRAINT UV_EXCLUDE
    PIP_PYPI_URL PIP_CONSTRAINT PIP_BUILD_CONSTRAINT PIP_REQUIREMENT PIP_EDITABLE
    PDM_PYPI_URL PIPENV_PYPI_MIRROR`,
};

/** Gives the function that says why a variable is blocked, or `undefined` if it is not. */
export function blockReasons(extra: readonly string[]): (name: string) => string | undefined {
  const groups = [
    ...Object.entries(BLOCKED).map(([reason, names]) => ({
      reason,
      patterns: names.trim().split(/\s+/),
    })),
    { reason: 'is named in guards.env.block', patterns: extra },
  ];
  return (name) => groups.find(({ patterns }) => matchesName(patterns, name))?.reason;
}

/** Whether a variable is one of these, in any letter case. */
export function matchesName(patterns: readonly string[], name: string): boolean {
  const wanted = normalise(name);
  return patterns
    .map(normalise)
    .some((one) => (one.endsWith('*') ? wanted.startsWith(one.slice(0, -1)) : wanted === one));
}

/** npm reads `-` in a variable's name as `_`. */
function normalise(name: string): string {
  return name.trim().toUpperCase().replaceAll('-', '_');
}
