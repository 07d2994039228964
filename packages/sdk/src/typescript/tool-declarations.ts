import { readSchema } from './read-schema.js';
import { byCodeUnits, comment, memberName, typeName } from './source-text.js';
import { descriptionOf, type ToolDefinition } from './tool-types.js';
import { TypeWriter } from './type-writer.js';

const HEADER = `// Written by "toolyard types". Run that again instead of editing this file.
/* eslint-disable */
// biome-ignore-all lint: generated
// biome-ignore-all format: generated`;
const UNFORMATTED = '// prettier-ignore\n';
const INDENT = '      ';

/**
 * The text of a `.d.ts` file that makes `callTool` check the calls of these tools. Tools, members
 * and alternatives are sorted, so the text does not depend on the order in which a server lists them.
 */
export function toolDeclarations(tools: readonly ToolDefinition[]): string {
  const writer = new TypeWriter();
  const sorted = [...tools].sort((a, b) => byCodeUnits(a.name, b.name));
  const entries = sorted.map((tool) => {
    // With the tool's name in its aliases, a new tool renames none of another's.
    const prefix = `${typeName(tool.name)}_`;
    const input = readSchema(tool.inputSchema, 'Input');
    const output = readSchema(tool.outputSchema, 'Output');
    return [
      `${comment(descriptionOf(tool), '    ')}    ${memberName(tool.name)}: {\n`,
      `${INDENT}input: ${writer.write(input, { prefix, lenient: true }, INDENT)};\n`,
      `${INDENT}output: ${writer.write(output, { prefix }, INDENT)};\n`,
      '    };\n',
    ].join('');
  });
  // Unlike the augmentation of a module, a global needs no import that resolves from the file.
  const table = `${UNFORMATTED}declare global {\n  interface ToolyardTools {\n${entries.join('')}  }\n}`;
  const aliases = writer.aliases('export type', UNFORMATTED);
  return `${[HEADER, table, ...aliases, 'export {};'].join('\n\n')}\n`;
}
