import { logWriter } from '@toolyard/sdk/process';
import { parseArgsOption, parsePairs } from '../cli/argument-words.js';
import { oneOffEntry, type ServerFlags } from '../cli/one-off.js';
import { escapeControls, oneLine, paint } from '../cli/output.js';
import { answeringHandlers, withQuestions } from '../cli/questions.js';
import type { Session } from '../cli/session.js';
import { usageError } from '../cli/usage-error.js';
import type { Answerers, WireLine } from '../operations/operation.js';

interface WireFlags extends ServerFlags {
  call?: string;
  args?: string;
  restart?: boolean;
  follow?: boolean;
}

export async function wire(session: Session, words: string[], flags: WireFlags): Promise<void> {
  const { output, signal } = session;
  const entry = await oneOffEntry(flags);
  const [extension = '', ...pairs] = entry ? ['server', ...words] : words;
  if (extension === '') throw usageError('Name an extension, or a server with --url or after --.');
  if (flags.call === undefined && (pairs.length > 0 || flags.args !== undefined))
    throw usageError('Arguments are for a tool. Name one with --call TOOL.');
  const call =
    flags.call === undefined
      ? undefined
      : { tool: flags.call, args: parseArgsOption(flags.args), pairs: [...parsePairs(pairs)] };

  const warnOfLoss = (dropped: number): string => {
    if (dropped > 0)
      output.warn(`Messages left out because they were not read in time: ${dropped}.`);
    return '';
  };
  const write = logWriter(process.stdout, warnOfLoss);
  let last = 0;
  function show(line: WireLine): void {
    warnOfLoss(line.number - last - 1);
    last = line.number;
    output.activity(undefined);
    write(`${output.json ? escapeControls(JSON.stringify(line)) : renderLine(line)}\n`);
  }

  async function perform(answerers: Answerers) {
    // Lazy, so that it does not start before anybody is watching.
    const config = { extensions: { server: { ...entry, unprefixed: true } } };
    if (entry) await session.open({ config, lazy: true, handlers: answeringHandlers(answerers) });
    const request = { extension, call, restart: flags.restart, follow: flags.follow };
    return session.perform('wire', request, { ...answerers, wire: show });
  }
  // A reader such as `head` has had enough.
  if (flags.follow) process.stdout.once('error', () => session.interrupt(session.exitCode));
  try {
    const { count, isError } = await withQuestions(session, perform);
    warnOfLoss(count - last);
    if (isError) session.exitCode = 1;
    if (count === 0 && !flags.follow)
      output.note('No message has passed. An extension that does not speak MCP may report none.');
  } catch (error) {
    if (!flags.follow || !signal.aborted) throw error;
  }
}

/** One line, whatever the server wrote. Controls are shown as JSON would escape them. */
function renderLine({ time, direction, caller, text, omitted }: WireLine): string {
  const date = new Date(time);
  const clock = `${date.toTimeString().slice(0, 8)}${time.slice(19, 23)}`;
  const party = caller && `[${oneLine([caller.tenant, caller.id].filter(Boolean).join('/'))}]`;
  return [
    paint('dim', clock),
    direction === 'sent' ? paint('cyan', '->') : paint('green', '<-'),
    party,
    escapeControls(text).replaceAll('\n', '\\n'),
    omitted && paint('dim', `… ${omitted} more characters`),
  ]
    .filter(Boolean)
    .join(' ');
}
