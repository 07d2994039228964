import { messageOf } from '@toolyard/core';
import type {
  CheckedPackage,
  MalwareReport,
  MalwareTreeCheck,
  PackageTree,
} from '@toolyard/guard-malware';
import { resolveCommandTree } from '@toolyard/lock';
import { readCommand } from '@toolyard/sdk/commands';

/** A shell line that means the same as its words. */
const PLAIN_LINE = /^[\w@][\w@/.,:=+^ -]*$/;

/** These fetch what a script or project asks for, though the command names no package. */
const FETCHES_FOR_SCRIPT = ['uv run', 'deno run'];

/** The verdict on a command and on everything that it would install. What is not resolved is unknown. */
export async function checkDeep(
  malware: MalwareTreeCheck,
  command: readonly string[],
  signal: AbortSignal,
): Promise<MalwareReport> {
  const named = await malware.check(command, { signal });
  if (named.verdict === 'blocked') return named;
  const words = wordsOf(command);
  // As the command would have them in this shell, since they may choose the registry.
  const env = Object.fromEntries(
    Object.entries(process.env).map(([name, value = '']) => [name, value]),
  );
  const resolved = await resolveCommandTree(words, { env, signal }).catch((error) => {
    signal.throwIfAborted();
    return { kind: 'unlockable', reason: messageOf(error) } as const;
  });
  if (resolved.kind === 'unlockable')
    return withDoubts(named, [`Its dependencies are not checked. ${resolved.reason}`]);
  if (resolved.kind === 'none') {
    const { invocations } = await readCommand(words);
    const unread = invocations
      .filter(({ program }) => FETCHES_FOR_SCRIPT.includes(program))
      .map(({ program }) => `What ${program} installs for a script or project is not checked.`);
    return withDoubts(named, [...named.packages.map(notResolved), ...unread]);
  }

  const { tree, warnings } = resolved;
  const deep = await malware.checkTree({ ...tree, unchecked: warnings }, { signal });
  // Such as a package that the server is told to start, or a newer release that has no wheel.
  const others = named.packages.filter((subject) => !isRoot(subject, tree));
  const allowed = [...new Set([...(named.allowed ?? []), ...(deep.allowed ?? [])])];
  return withDoubts(
    { ...deep, packages: [...others, ...deep.packages], ...(allowed.length > 0 && { allowed }) },
    [...named.reasons, ...others.map(notResolved)],
  );
}

/** A single word with spaces is a shell line, as it is for the check of the command itself. */
function wordsOf(command: readonly string[]): readonly string[] {
  const [line = '', ...rest] = command;
  if (rest.length > 0 || !/\s/.test(line)) return command;
  return PLAIN_LINE.test(line) ? line.trim().split(/ +/) : ['sh', '-c', line];
}

function isRoot({ ecosystem, name, version }: CheckedPackage, tree: PackageTree): boolean {
  // To PyPI, 1.0 and 1.0.0 are one version.
  const short = (text: string) => text.replace(/(\.0)+$/, '');
  return tree.roots.some((key) => {
    const root = tree.packages[key];
    return (
      ecosystem === tree.ecosystem &&
      root?.name === name &&
      (version === undefined || short(version) === short(root.version))
    );
  });
}

function notResolved({ name }: CheckedPackage): string {
  return `The dependencies of ${name} are not checked. Check a command that runs it directly with npx or uvx.`;
}

function withDoubts(report: MalwareReport, doubts: readonly string[]): MalwareReport {
  const reasons = [...new Set([...report.reasons, ...doubts])];
  const isInDoubt = report.verdict === 'clean' && reasons.length > 0;
  return { ...report, verdict: isInDoubt ? 'unknown' : report.verdict, reasons };
}
