import { oneOffEntry, openOneOff, type ServerFlags } from '../cli/one-off.js';
import { asIfAsking } from '../cli/questions.js';
import type { Session } from '../cli/session.js';
import { shellWord } from '../cli/shell-word.js';
import { renderDescription } from '../describe/render-description.js';

export async function describe(session: Session, name: string, flags: ServerFlags): Promise<void> {
  const answerers = asIfAsking(session);
  const ownNames = await openOneOff(session, flags, answerers);
  const described = await session.perform('describe', { tool: name, ownNames }, answerers);
  const { tool, example } = described;
  const isPrivate = ownNames && (await holdsSecret(flags));
  const words = [...example.words, ...optionWords(flags), ...(isPrivate ? [] : serverWords(flags))];
  const command = ['toolyard', 'call', tool.name, ...words].map(shellWord).join(' ');
  const lines = [
    ...(isPrivate
      ? ['# Add the server as you named it here. It is left out, as it may hold a secret.']
      : []),
    ...(example.valid ? [] : ["# The tool's schema asks for more than this."]),
    command,
  ];
  session.output.result(
    { ...described, example: { command, arguments: example.arguments, valid: example.valid } },
    () => renderDescription(described, lines),
  );
}

function optionWords({ config, caller, tenant, roles }: ServerFlags): string[] {
  return asWords({ config, caller, tenant, roles: roles?.join() });
}

function serverWords({ url, header, env, command }: ServerFlags): string[] {
  return [...asWords({ url, header, env }), ...(command ? ['--', ...command] : [])];
}

function asWords(options: Record<string, string | string[] | undefined>): string[] {
  return Object.entries(options).flatMap(([name, values = []]) =>
    [values].flat().flatMap((value) => [`--${name}`, value]),
  );
}

async function holdsSecret(flags: ServerFlags): Promise<boolean> {
  const { findSecrets } = await import('@toolyard/config');
  const entry = { type: '', name: '', ...(await oneOffEntry(flags)) };
  return findSecrets({ extensions: [entry] }).length > 0;
}
