/** What is blocked, by what it would let a config do. A trailing `*` stands for any ending. */
const BLOCKED: Readonly<Record<string, string>> = {
  'changes which programs are found': 'PATH PATHEXT SystemRoot windir ComSpec',
  'changes what is loaded into a process': 'LD_* DYLD_* APPINIT_DLLS GCONV_PATH',
  'makes an interpreter or tool run other code': `
    NODE_OPTIONS NODE_PATH npm_config_node_options npm_config_script_shell
    PYTHONPATH PYTHONHOME PYTHONSTARTUP PYTHONUSERBASE RUBYOPT RUBYLIB GEM_PATH GEM_HOME
    PERL5OPT PERL5LIB CLASSPATH JAVA_TOOL_OPTIONS _JAVA_OPTIONS JDK_JAVA_OPTIONS
    GO111MODULE GOROOT DOTNET_STARTUP_HOOKS BASH_ENV BASH_FUNC_* GIT_SSH_COMMAND`,
  'moves what a process trusts as its own':
    'SESSIONNAME TEMP TMP LOCALAPPDATA USERPROFILE HOMEDRIVE HOMEPATH',
  'switches off certificate checks': 'NODE_TLS_REJECT_UNAUTHORIZED',
  'changes which package a name installs': `
    npm_config_registry npm_config_@* npm_config_package npm_config_userconfig
    npm_config_globalconfig UV_INDEX* UV_DEFAULT_INDEX UV_EXTRA_INDEX_URL UV_FIND_LINKS
    UV_CONFIG_FILE PIP_INDEX_URL PIP_EXTRA_INDEX_URL PIP_FIND_LINKS PIP_CONFIG_FILE`,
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
