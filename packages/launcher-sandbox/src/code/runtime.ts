import { basename, dirname, join, resolve } from 'node:path';
import { contains, entriesOf, statsOf, trace } from '../files/trace.js';
import type { OwnCode } from './own-code.js';
import { readStart } from './read-start.js';
import { scriptsOf } from './script-arguments.js';

const NEEDS_ITS_PREFIX = /^(?:node|python[\d.]*|pypy[\d.]*|ruby|perl[\d.]*|php|java)$/;
const PREFIX_PARTS = ['bin', 'lib', 'lib64', 'libexec', 'share', 'ssl', 'conf', 'pyvenv.cfg'];
const RUNTIME_LIBRARIES = /^(?:python\d|node_modules$|lib.*\.so)/;
const SYSTEM_PROGRAM = /^(?:\/usr(?:\/local)?)?\/s?bin\/[^/]+$/;

/** Shows programs together with what they need in order to start: interpreters and their libraries. */
export class Runtimes {
  readonly #visited = new Set<string>();

  constructor(
    private readonly code: OwnCode,
    private readonly env: Readonly<Record<string, string>>,
    private readonly cwd: string,
    private readonly home: string,
  ) {}

  /** Shows a program, and the script that its arguments name. */
  command(file: string, args: readonly string[]): void {
    this.program(file);
    const name = basename(file);
    if (name === 'env') {
      const index = args.findIndex((arg) => !/^-|=/.test(arg));
      const inner = this.#find(args[index]);
      if (inner) this.command(inner, args.slice(index + 1));
    }
    // It runs a package that the project has installed.
    if (name === 'npx') this.code.modulesAbove(this.cwd);
    for (const script of scriptsOf(file, args, this.cwd)) this.code.script(script);
  }

  /** Shows the program at a path, or of a name on the PATH. */
  program(name: string | undefined): void {
    const file = this.#find(name);
    if (file === undefined || this.#visited.has(file)) return;
    this.#visited.add(file);
    const real = this.code.show(file);
    if (real === undefined) return;
    // A venv's `python` is a link that leads out of it, and both ends count.
    const ends = new Set([join(trace(dirname(file))?.real ?? '/', basename(file)), real]);
    const isInstalled = [...ends].map((end) => this.#installation(end)).includes(true);
    this.#companions(real);
    const start = readStart(real, 1024);
    if (!start.startsWith('#!')) return;
    for (const interpreter of interpretersOf(start)) this.program(interpreter);
    // The shell scripts that pnpm puts in place of links.
    if (real.includes('/node_modules/')) this.program('node');
    if (real.includes('/node_modules/') || !isInstalled) this.code.script(real);
  }

  #find(name: string | undefined): string | undefined {
    if (!name) return undefined;
    const folders = name.includes('/') ? ['.'] : (this.env.PATH ?? '').split(':');
    return folders
      .map((folder) => resolve(this.cwd, folder, name))
      .find((path) => {
        const stats = trace(path)?.stats;
        return stats?.isFile() && (stats.mode & 0o111) !== 0;
      });
  }

  /** Shows the installation that a program is part of, and says whether there is one. */
  #installation(file: string): boolean {
    if (SYSTEM_PROGRAM.test(file)) return true;
    const [folder, prefix] = [dirname(file), dirname(dirname(file))];
    const brew = /^(.*)\/Cellar\//.exec(file)?.[1];
    if (brew) for (const part of ['Cellar', 'opt', 'lib']) this.code.show(join(brew, part));
    if (basename(folder) === 'shims') {
      // pyenv, asdf and mise choose a version when the program starts.
      for (const name of ['.python-version', '.tool-versions'])
        for (const place of [this.cwd, this.home]) this.#plainFile(join(place, name));
      return this.code.show(prefix) !== undefined;
    }
    if (basename(folder) !== 'bin') return false;
    const isVenv = statsOf(join(prefix, 'pyvenv.cfg')) !== undefined;
    if (!isVenv && !NEEDS_ITS_PREFIX.test(basename(file)) && !statsOf(join(prefix, 'conda-meta')))
      return false;
    if (!isVenv && (this.code.isBroad(prefix) || basename(prefix) === '.local'))
      this.#libraries(prefix);
    else for (const part of PREFIX_PARTS) this.#part(prefix, part);
    if (isVenv) this.#venv(prefix);
    return true;
  }

  #venv(prefix: string): void {
    // Its `python` may be a copy.
    const base = /^home\s*=\s*(\/.*?)\s*$/m.exec(readStart(join(prefix, 'pyvenv.cfg')))?.[1];
    if (base) this.program(join(base, 'python3'));
    // The project that it stands in may be installed as editable. Any package can bring such a file,
    // so a path outside the project is not believed.
    const project = dirname(prefix);
    if (!statsOf(join(project, 'pyproject.toml'))) return;
    for (const { name } of entriesOf(join(prefix, 'lib'))) {
      const packages = join(prefix, 'lib', name, 'site-packages');
      for (const entry of entriesOf(packages).filter((one) => one.name.endsWith('.pth'))) {
        for (const line of readStart(join(packages, entry.name)).match(/^\/.*$/gm) ?? []) {
          const real = trace(line)?.real;
          if (real !== project && real !== join(project, 'src')) continue;
          if (!this.code.show(real)) this.#pythonPackages(real);
        }
      }
    }
  }

  #pythonPackages(folder: string): void {
    for (const entry of entriesOf(folder)) {
      const path = join(folder, entry.name);
      if (entry.isDirectory() && statsOf(join(path, '__init__.py'))) this.code.show(path);
    }
  }

  /** What a program looks for outside its own installation. */
  #companions(real: string): void {
    const name = basename(real);
    if (name.startsWith('python')) this.#libraries(join(this.home, '.local'), /^python\d/);
    if (name !== 'uv' && name !== 'uvx') return;
    this.program(join(dirname(real), 'uv'));
    this.program('python3');
    const data = this.env.XDG_DATA_HOME ?? join(this.home, '.local/share');
    this.code.show(resolve(this.cwd, this.env.UV_PYTHON_INSTALL_DIR ?? join(data, 'uv/python')));
  }

  /** Of a prefix that also holds the user's own files, such as `~/.local`. */
  #libraries(prefix: string, names = RUNTIME_LIBRARIES): void {
    for (const { name } of entriesOf(join(prefix, 'lib'))) {
      if (names.test(name)) this.#part(prefix, join('lib', name));
    }
  }

  /** A part that is a link to somewhere else is not the installation's own. */
  #part(prefix: string, part: string): void {
    const real = trace(join(prefix, part))?.real;
    if (real && contains(trace(prefix)?.real ?? prefix, real)) this.code.show(join(prefix, part));
  }

  #plainFile(path: string): void {
    if (statsOf(path)?.isFile()) this.code.show(path);
  }
}

/** The programs that a script's first lines name. */
function interpretersOf(start: string): string[] {
  const [first = '', second = ''] = start.slice(2).split('\n');
  const [program = '', ...words] = first.trim().split(/\s+/);
  const throughEnv = basename(program) === 'env' && words.find((word) => !/^-|=/.test(word));
  // pip and uv write this where the path of Python is too long for the first line, or has a space.
  const python = /^'''exec' (?:'(\/[^']+)'|"(\/[^"]+)"|(\/\S+))/
    .exec(second)
    ?.slice(1)
    .find(Boolean);
  return [program, throughEnv || [], python ?? []].flat();
}
