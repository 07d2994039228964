import { readSchema } from './read-schema.js';
import { comment, memberName } from './source-text.js';
import { descriptionOf, needsMembers, type ToolDefinition } from './tool-types.js';
import { resolved, UNKNOWN } from './type-tree.js';
import { TypeWriter } from './type-writer.js';

const RESULT =
  'type ToolResult<Data = unknown> = { content: { type: string; text?: string }[]; structuredContent?: Data; isError?: boolean };';
const STYLE = { compact: true };

/**
 * Short TypeScript that shows a model how to call these tools as `await tools[name](args)`, in the
 * order given and with their descriptions as comments. It declares `tools` and `ToolResult`.
 */
export function toolSignatures(tools: readonly ToolDefinition[]): string {
  const writer = new TypeWriter();
  const methods = tools.map((tool) => {
    const input = readSchema(tool.inputSchema, 'Input');
    const output = readSchema(tool.outputSchema, 'Output');
    // Most servers say "no arguments" with an object that merely lists none.
    const args = resolved(input).whole
      ? 'args?: object'
      : `args${needsMembers(input) ? '' : '?'}: ${writer.write(input, STYLE, '  ')}`;
    const data = output === UNKNOWN ? '' : `<${writer.write(output, STYLE, '  ')}>`;
    const method = `${memberName(tool.name)}(${args}): Promise<ToolResult${data}>`;
    return `${comment(descriptionOf(tool), '  ')}  ${method};\n`;
  });
  return [RESULT, ...writer.aliases('type'), `declare const tools: {\n${methods.join('')}};`].join(
    '\n',
  );
}
