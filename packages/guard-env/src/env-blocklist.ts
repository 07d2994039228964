import { type Attachment, extensionKey, type Guard, ToolyardError } from '@toolyard/core';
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

/** A guard that keeps variables which hijack a process out of every launch. */
export function envBlocklist(options: EnvBlocklistOptions = {}): Guard {
  const reasonFor = blockReasons(options.block ?? []);
  let attachment: Attachment | undefined;
  return {
    attach(given) {
      attachment = given;
    },
    async launch(spec, context) {
      const { extension } = context;
      const allowed = Object.entries(options.allow ?? {})
        .filter(([name]) => extensionKey(name) === extensionKey(extension))
        .flatMap(([, names]) => names);
      const refuse = (names: string[], why: string): never => {
        throw new ToolyardError(
          'BLOCKED',
          `"${extension}" sets ${names.map(explained).join(', and ')}. ${why} Remove it from the config. ${allowing(names)}`,
          { extension, details: { variables: names } },
        );
      };
      const explained = (name: string) => `${name}, which ${reasonFor(name)}`;
      const allowing = (names: string[]) =>
        `To allow it, set guards.env.allow: { ${JSON.stringify(extension)}: [${names.join(', ')}] }.`;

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
      dropped.push(...cleaned.dropped);
      if (dropped.length === 0) return spec;

      const names = [...new Set(dropped)];
      if (options.strict) refuse(names, 'The blocklist is strict.');
      for (const name of names) {
        const message = `Dropped the variable ${explained(name)}, from "${extension}". ${allowing([name])}`;
        if (attachment) attachment.warn(message, extension);
        else context.log({ level: 'warning', message });
      }
      return {
        ...spec,
        env: Object.fromEntries(kept),
        args: cleaned.command.slice(1),
      };
    },
  };
}
