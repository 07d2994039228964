import { extname } from 'node:path';
import type { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js';
import type { CallToolResult } from '@modelcontextprotocol/sdk/types.js';
import { z } from 'zod';
import { counted, textResult } from '../tool-results.js';
import { asTextFile, readBytes } from './text-file.js';
import type { Workspace } from './workspace.js';

const DEFAULT_LINES = 2000;
const MAX_CHARACTERS = 100_000;
const MAX_IMAGE_BYTES = 5 * 1024 * 1024;
const IMAGE_TYPES = new Map([
  ['.png', 'image/png'],
  ['.jpg', 'image/jpeg'],
  ['.jpeg', 'image/jpeg'],
  ['.gif', 'image/gif'],
  ['.webp', 'image/webp'],
]);

export const pathSchema = z
  .string()
  .min(1)
  .describe('Absolute, or relative to the working directory');

export function addReadFile(server: McpServer, workspace: Workspace): void {
  server.registerTool(
    'read_file',
    {
      title: 'Read a file',
      description:
        'Reads a text file, or a PNG, JPEG, GIF or WebP image. A long file comes in parts, each of which says where the next begins.',
      inputSchema: {
        path: pathSchema,
        offset: z.int().min(1).optional().describe('The first line to read, counted from 1'),
        limit: z
          .int()
          .min(1)
          .optional()
          .describe(`The most lines to read. Default ${DEFAULT_LINES}`),
      },
      annotations: { readOnlyHint: true, openWorldHint: false },
    },
    async ({ path, offset = 1, limit = DEFAULT_LINES }) => {
      const bytes = await readBytes(await workspace.locate(path), path);
      const mimeType = IMAGE_TYPES.get(extname(path).toLowerCase());
      if (!mimeType) return page(asTextFile(bytes, path).text, offset, limit);
      if (bytes.length > MAX_IMAGE_BYTES) throw new Error(`${path} is over 5 MiB. Scale it down.`);
      return { content: [{ type: 'image', mimeType, data: bytes.toString('base64') }] };
    },
  );
}

/** The note is a part of its own, so that the first part is exactly what the file holds. */
function page(text: string, offset: number, limit: number): CallToolResult {
  let [start, end, last, total] = [0, 0, 0, 0];
  for (let at = 0; at < text.length; ) {
    const next = text.indexOf('\n', at) + 1 || text.length;
    total++;
    if (total === offset) start = at;
    const fits = total > offset && total < offset + limit && next - start <= MAX_CHARACTERS;
    if (total === offset || fits) [end, last] = [next, total];
    at = next;
  }
  if (offset > Math.max(total, 1)) {
    throw new Error(`The file has ${counted(total, 'line')}. Give a smaller offset.`);
  }
  const result = textResult(text.slice(start, Math.min(end, start + MAX_CHARACTERS)));
  const notes = [
    end - start > MAX_CHARACTERS && `Line ${offset} is cut at ${MAX_CHARACTERS} characters.`,
    last < total && `Lines ${offset} to ${last} of ${total}. Go on with offset ${last + 1}.`,
  ].filter(Boolean);
  if (notes.length > 0) result.content.push({ type: 'text', text: `[${notes.join(' ')}]` });
  return result;
}
