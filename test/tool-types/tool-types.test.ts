import { readFileSync } from 'node:fs';
import { publicName, type Tool } from '@toolyard/core';
import { toolDeclarations, toolSignatures } from '@toolyard/sdk/typescript';
import { expect, test } from 'vitest';
import { compileErrors } from './compile.js';
import { randomCases } from './random-cases.js';
import { CASES, type Case, object } from './schemas.js';

const string = { type: 'string' };
const SHOP: Tool[] = [
  {
    name: 'shop__find',
    description: 'Finds products.',
    inputSchema: object(
      {
        query: { ...string, description: 'What to look for.' },
        tags: { type: 'array', items: { enum: ['b', 'a'] } },
        limit: { type: 'integer', maximum: 50, default: 10 },
        filter: { type: 'object' },
      },
      { required: ['query'] },
    ),
    outputSchema: object({
      total: { type: 'integer' },
      items: { type: 'array', items: object({ id: { type: 'number' }, name: string }) },
    }),
  },
  { name: 'shop__ping', inputSchema: { type: 'object' } },
];

const READ_FILE: Tool = {
  name: 'files__read_text_file',
  inputSchema: object({ path: string, head: { type: 'number' } }, { required: ['path'] }),
  outputSchema: object({ content: string }),
};

/** The examples of the manual that need declarations. A line that it marks as an error must be one. */
function manualExamples(): Record<string, string> {
  const page = readFileSync(new URL('../../docs/types.md', import.meta.url), 'utf8');
  const blocks = [...page.matchAll(/^```typescript\r?\n(.*?)^```/gms)];
  expect(blocks).not.toEqual([]);
  return Object.fromEntries(
    blocks.map(([, code], index) => [
      `manual${index}`,
      code.replace(/^.* \/\/ error:/gm, '// @ts-expect-error\n$&'),
    ]),
  );
}

/** The tools of a file `{ server: [tool, …] }`, such as LiveMCPBench's, if the variable names one. */
function realTools(file = process.env.TOOLYARD_TEST_TOOLS): Tool[] {
  const servers: Record<string, Tool[]> = file ? JSON.parse(readFileSync(file, 'utf8')) : {};
  return Object.entries(servers).flatMap(([server, tools]) =>
    tools.map((tool) => ({ ...tool, name: publicName(server, tool.name) })),
  );
}

function calls(cases: [string, Case][], call: (name: string, args: string) => string): string {
  const lines = cases.flatMap(([name, { takes, refuses = [] }]) => {
    const line = (args: unknown) => call(JSON.stringify(name), JSON.stringify(args));
    return [...takes.map(line), ...refuses.map((args) => `// @ts-expect-error\n${line(args)}`)];
  });
  return lines.join('\n').replaceAll('\u2028', '\\u2028');
}

test('declarations and signatures compile, take what the schemas accept, and refuse mistakes', async () => {
  const random = await randomCases(25, 1);
  const cases = Object.entries({ ...CASES, ...random });
  const tools: Tool[] = [
    ...cases.map(([name, { schema }]) => ({ name, inputSchema: schema, outputSchema: schema })),
    ...SHOP,
    READ_FILE,
    ...realTools(),
  ];
  const programs = {
    declarations: toolDeclarations(tools),
    ...manualExamples(),
    usage: readFileSync(new URL('usage.ts', import.meta.url), 'utf8'),
    calls: `declare const manager: import('@toolyard/core').ExtensionManager;
${calls(cases, (name, args) => `manager.callTool(${name}, ${args});`)}`,
    script: `${toolSignatures(tools)}\n${calls(cases, (name, args) => `tools[${name}](${args});`)}`,
  };
  expect(compileErrors(programs)).toEqual([]);
});

test('signatures are short, and keep what a type cannot say in comments', () => {
  expect(toolSignatures(SHOP).split('\n').slice(1).join('\n')).toBe(`declare const tools: {
  /** Finds products. */
  shop__find(args: {
    /** What to look for. */
    query: string;
    tags?: ("b" | "a")[];
    /** @integer @maximum 50 @default 10 */
    limit?: number;
    filter?: { [key: string]: unknown };
  }): Promise<ToolResult<{
    /** @integer */
    total: number;
    items: { id: number; name: string }[];
  }>>;
  shop__ping(args?: object): Promise<ToolResult>;
};`);
});

test('declarations do not depend on the order of tools, members or values', () => {
  const reversed = JSON.parse(JSON.stringify(SHOP), (_, value) => {
    if (Array.isArray(value)) return value.reverse();
    return typeof value === 'object' ? Object.fromEntries(Object.entries(value).reverse()) : value;
  });
  expect(toolDeclarations(reversed)).toBe(toolDeclarations(SHOP));
});

test('a schema that holds itself, as one made in process can, has a type of bounded size', () => {
  const schema = object({});
  schema.properties = { a: schema, b: schema, c: { anyOf: [schema, schema] } };
  expect(toolSignatures([{ name: 'a', inputSchema: schema }]).length).toBeLessThan(300_000);
});
