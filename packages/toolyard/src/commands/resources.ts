import { attachmentsOf, printAndSave } from '../cli/attachments.js';
import { openOneOff, type ServerFlags } from '../cli/one-off.js';
import { asIfAsking, withQuestions } from '../cli/questions.js';
import { forStdout, renderPart } from '../cli/render-result.js';
import { type Attachment, prepareFolder } from '../cli/save-files.js';
import type { Session } from '../cli/session.js';
import { table } from '../cli/table.js';
import { usageError } from '../cli/usage-error.js';

export async function resources(
  session: Session,
  extension: string | undefined,
  flags: ServerFlags,
): Promise<void> {
  const answerers = asIfAsking(session);
  await openOneOff(session, flags, answerers);
  const { extensions, ...lists } = await session.perform('resources', { extension }, answerers);
  const tableOf = (heading: string, key: string, items: readonly Record<string, unknown>[]) => {
    const rows = items.map((item) =>
      [item[key], item.extension, item.mimeType, item.description ?? item.title ?? item.name].map(
        (cell) => String(cell ?? ''),
      ),
    );
    return rows.length > 0 ? [table([heading, 'EXTENSION', 'TYPE', 'DESCRIPTION'], rows)] : [];
  };
  const tables = [
    ...tableOf('RESOURCE', 'uri', lists.resources),
    ...tableOf('TEMPLATE', 'uriTemplate', lists.resourceTemplates),
  ];
  session.output.result(lists, () => tables.join(process.stdout.isTTY ? '\n\n' : '\n'));
  if (tables.length === 0) session.output.note('There are no resources.');
  session.reportFailures(extensions);
}

export async function read(
  session: Session,
  uri: string,
  flags: ServerFlags & { extension?: string; save?: string },
): Promise<void> {
  const { output } = session;
  const { extension, save } = flags;
  await prepareFolder(save);
  const result = await withQuestions(session, async (answerers) => {
    await openOneOff(session, flags, answerers);
    return session.perform('read', { uri, extension }, answerers);
  });
  const parts = (Array.isArray(result.contents) ? result.contents : []).filter(Boolean);
  const files = parts.flatMap((part): Attachment[] =>
    typeof part.text === 'string'
      ? [{ kind: 'resource', uri: part.uri, mimeType: part.mimeType, content: part.text }]
      : attachmentsOf([part]),
  );
  if (save !== undefined) return printAndSave(output, result, () => '', files, save);
  const blobs = files.filter(({ content }) => typeof content !== 'string');
  if (output.json || process.stdout.isTTY) {
    const render = () => forStdout(parts.map(renderPart).join('\n'));
    return printAndSave(output, result, render, blobs, undefined);
  }
  if (blobs.length > 0 && files.length > 1)
    throw usageError(
      `"${uri}" has ${files.length} parts, not all of them text. Use --save FOLDER or --json.`,
    );
  output.activity(undefined);
  for (const [index, { content }] of files.entries()) {
    const runsOn = index < files.length - 1 && !String(content).endsWith('\n');
    process.stdout.write(runsOn ? `${content}\n` : content);
  }
}
