import {
  type Attachment,
  extensionKey,
  type Guard,
  type LaunchSpec,
  ToolyardError,
} from '@toolyard/core';
import { blockReasons, matchesName } from './blocked-names.js';
import { cleanCommand } from './clean-command.js';

/** Options of `envBlocklist`. Names match in any case, and may end in `*`. */
export interface EnvBlocklistOptions {
  /** Refuses the launch with `BLOCKED` in place of dropping the variable. Default false. */
  strict?: boolean;
  /** By extension name, the blocked variables that it may set all the same. */
  allow?: Readonly<Record<string, readonly string[]>>;
  /** Further variables to block. */
  block?: readonly string[];
}

/** The guard, which can also be asked about a launch beforehand. */
export interface EnvBlocklist extends Guard {
  /** A sentence for each variable that would be dropped. Rejects as the launch would be refused. */
  preview(spec: LaunchSpec, extension: string): Promise<string[]>;
}

/** A guard that keeps variables which hijack a process out of every launch. */
export function envBlocklist(options: EnvBlocklistOptions = {}): EnvBlocklist {
  const reasonFor = blockReasons(options.block ?? []);
  const explained = (name: string) => `${name}, which ${reasonFor(name)}`;
  let attachment: Attachment | undefined;

  /** The launch without its blocked variables, and their names. */
  async function clean(spec: LaunchSpec, extension: string) {
    const allowed = Object.entries(options.allow ?? {})
      .filter(([name]) => extensionKey(name) === extensionKey(extension))
      .flatMap(([, names]) => names);
    const refuse = (names: string[], why: string): never => {
      throw new ToolyardError(
        'BLOCKED',
        `"${extension}" sets ${names.map(explained).join(', and ')}. ${why} Remove it from the config. ${allowing(extension, names)}`,
        { extension, details: { variables: names } },
      );
    };
    const dropped: string[] = [];
    const blocks = (name: string) => reasonFor(name) !== undefined && !matchesName(allowed, name);
    const drops = (name: string) => {
      const blocked = blocks(name);
      if (blocked) dropped.push(name);
      return blocked;
    };
    // The system joins name and value with `=`, so a name that holds one ends there.
    const kept = Object.entries(spec.env).filter(([name]) => !drops(name.split('=')[0] ?? ''));
    const command = [spec.cmd, ...spec.args];
    const cleaned = spec.fromCall
      ? { command, dropped: [], stuck: [] }
      : await cleanCommand(command, blocks);
    if (cleaned.stuck.length > 0) {
      refuse(cleaned.stuck, 'It cannot be cut out of this command safely.');
    }
    const names = [...new Set([...dropped, ...cleaned.dropped])];
    if (names.length === 0) return { spec, names };
    if (options.strict) refuse(names, 'The blocklist is strict.');
    const args = cleaned.command.slice(1);
    return { spec: { ...spec, env: Object.fromEntries(kept), args }, names };
  }

  return {
    attach(given) {
      attachment = given;
    },
    async launch(given, context) {
      const { extension } = context;
      const { spec, names } = await clean(given, extension);
      for (const name of names) {
        const message = `Dropped the variable ${explained(name)}, from "${extension}". ${allowing(extension, [name])}`;
        if (attachment) attachment.warn(message, extension);
        else context.log({ level: 'warning', message });
      }
      return spec;
    },
    async preview(spec, extension) {
      return (await clean(spec, extension)).names.map(
        (name) =>
          `The variable ${explained(name)}, will be dropped from "${extension}". ${allowing(extension, [name])}`,
      );
    },
  };
}

function allowing(extension: string, names: string[]): string {
  return `To allow it, set guards.env.allow: { ${JSON.stringify(extension)}: [${names.join(', ')}] }.`;
}
