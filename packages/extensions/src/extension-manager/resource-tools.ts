import { type Content, extensionKey, type Host, type ResourceResult } from '@toolyard/core';
import { type PlatformTool, platformTool } from '@toolyard/transport-platform';
import { z } from 'zod';

export function resourceTools(host: Host): PlatformTool[] {
  const extension = z.string().optional().describe('Only of the extension with this name');
  return [
    platformTool({
      name: 'list_resources',
      title: 'List resources',
      description:
        'Lists the resources (documents and data) and URI templates that extensions offer.',
      annotations: { readOnlyHint: true },
      input: z.object({ extension }),
      async run({ extension: name }, { caller, session }) {
        const [resources, templates] = await Promise.all([
          host.listResources({ caller, session }),
          host.listResourceTemplates({ caller, session }),
        ]);
        const isWanted = (item: { extension: string }) =>
          !name || extensionKey(item.extension) === extensionKey(name);
        return { resources: resources.filter(isWanted), templates: templates.filter(isWanted) };
      },
    }),
    platformTool({
      name: 'read_resource',
      title: 'Read a resource',
      description: 'Reads a resource of an extension by its URI.',
      annotations: { readOnlyHint: true },
      input: z.object({
        uri: z.string().min(1).describe('A URI from list_resources, or a link in a result'),
        extension,
      }),
      async run({ uri, extension }, { caller, session, signal }) {
        const { contents } = await host.readResource(uri, { extension, caller, session, signal });
        return { content: contents.map(asContent) };
      },
    }),
  ];
}

function asContent(part: ResourceResult['contents'][number]): Content {
  const { text, blob, mimeType } = part;
  if (text !== undefined) return { type: 'text', text };
  if (mimeType?.startsWith('image/')) return { type: 'image', data: blob, mimeType };
  return { type: 'resource', resource: part };
}
