import { access, constants, stat } from 'node:fs/promises';
import type { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js';
import { ifMissing, writeFileAtomic } from '@toolyard/sdk/node';
import { z } from 'zod';
import { counted, textResult } from '../tool-results.js';
import { pathSchema } from './read-file.js';
import { asTextFile, readBytes } from './text-file.js';
import type { Workspace } from './workspace.js';

const CHANGES_FILES = { readOnlyHint: false, destructiveHint: true, openWorldHint: false };

export function addWriteFile(server: McpServer, workspace: Workspace): void {
  server.registerTool(
    'write_file',
    {
      title: 'Write a file',
      description:
        'Creates a text file, with any missing folders, or replaces all of its content. To change a part of a file, use edit_file.',
      inputSchema: { path: pathSchema, content: z.string().describe('The whole new content') },
      annotations: { ...CHANGES_FILES, idempotentHint: true },
    },
    ({ path, content }, { signal }) =>
      workspace.change(path, async (real) => {
        const existed = await save(real, path, content, signal);
        const size = counted(Buffer.byteLength(content), 'byte');
        return textResult(`${existed ? 'Replaced' : 'Created'} ${path} (${size}).`);
      }),
  );
}

export function addEditFile(server: McpServer, workspace: Workspace): void {
  server.registerTool(
    'edit_file',
    {
      title: 'Edit a file',
      description:
        "Replaces an exact piece of text in a file. The piece must occur once, unless replace_all is set. The file's encoding and line ends are kept.",
      inputSchema: {
        path: pathSchema,
        old_text: z.string().min(1).describe('The text to replace, with its exact spacing'),
        new_text: z.string().describe('What to put in its place'),
        replace_all: z.boolean().optional().describe('Replaces every occurrence. Default false'),
      },
      annotations: { ...CHANGES_FILES, idempotentHint: false },
    },
    ({ path, old_text, new_text, replace_all }, { signal }) =>
      workspace.change(path, async (real) => {
        const { text, encode } = asTextFile(await readBytes(real, path), path);
        const [before, after] = inLineEndsOf(text, old_text, new_text);
        const first = text.indexOf(before);
        if (first < 0) {
          throw new Error(`old_text is not in ${path}. Read the file, and copy the text exactly.`);
        }
        const second = text.indexOf(before, first + 1);
        if (second >= 0 && !replace_all) {
          throw new Error(
            `old_text is in ${path} more than once, first on lines ${lineAt(text, first)} and ` +
              `${lineAt(text, second)}. Include more of the text around it, or set replace_all.`,
          );
        }
        const pieces = text.split(before);
        await save(real, path, encode(pieces.join(after)), signal);
        const count = counted(pieces.length - 1, 'occurrence');
        return textResult(`Replaced ${count} in ${path}, from line ${lineAt(text, first)}.`);
      }),
  );
}

/** Models write LF, also for a file that has CRLF. */
function inLineEndsOf(text: string, before: string, after: string): [string, string] {
  const crlf = (piece: string) => piece.replace(/\r?\n/g, '\r\n');
  const isCrlf = before.includes('\n')
    ? text.includes(crlf(before))
    : text[text.indexOf('\n', text.indexOf(before)) - 1] === '\r' || !/(?<!\r)\n/.test(text);
  return isCrlf && text.includes('\r\n') ? [crlf(before), crlf(after)] : [before, after];
}

function lineAt(text: string, index: number): number {
  return text.slice(0, index).split('\n').length;
}

/** Resolves with whether the file was there before. */
async function save(
  real: string,
  shown: string,
  data: string | Uint8Array,
  signal: AbortSignal,
): Promise<boolean> {
  const stats = await stat(real).catch(ifMissing);
  if (stats && !stats.isFile()) throw new Error(`${shown} is not a regular file.`);
  // Renaming over a read-only file would succeed.
  if (stats) await access(real, constants.W_OK);
  signal.throwIfAborted();
  await writeFileAtomic(real, data);
  return stats !== undefined;
}
