import { stringifyJson } from '@toolyard/core/json';
import { validation } from '@toolyard/policy';
import { expect, test } from 'vitest';
import { clientOf, managerOfTools, overStdio, textOf } from '../../test/gateways.js';

const properties = { id: { type: 'integer' }, tags: { type: 'array' }, note: { type: 'string' } };
const inputSchema = { type: 'object', properties };

test.for(['legacy', 'modern'] as const)(
  'the arguments of a %s client are converted before they are validated',
  async (era) => {
    const manager = await managerOfTools(
      [{ name: 'file', inputSchema }],
      (_name, args) => ({ content: [{ type: 'text', text: stringifyJson(args) }] }),
      { middleware: [validation()] },
    );
    const { client } = await clientOf(era, overStdio(manager));
    const call = async (args: Record<string, unknown>) =>
      textOf(await client.callTool({ name: 's__file', arguments: args }));
    const args = { id: '8123456789012345677', tags: '["a"]', note: '["b"]' };
    expect(await call(args)).toBe('{"id":8123456789012345677,"tags":["a"],"note":"[\\"b\\"]"}');
    expect(await call({ id: '007' })).toContain('id must be integer');
    await expect(manager.callTool('s__file', args)).rejects.toThrow('id must be integer');
  },
);
