import { readFileSync } from 'node:fs';
import { Ajv } from 'ajv';
import { Ajv2020 } from 'ajv/dist/2020.js';
import formats from 'ajv-formats';

export const REVISIONS = [
  '2024-11-05',
  '2025-03-26',
  '2025-06-18',
  '2025-11-25',
  '2026-07-28',
] as const;

export type Revision = (typeof REVISIONS)[number];

interface Definition {
  $ref?: string;
  const?: unknown;
  allOf?: Definition[];
  properties?: Record<string, Definition>;
}

interface Message {
  id?: unknown;
  method?: unknown;
  result?: { resultType?: unknown };
  error?: { code?: unknown };
}

const UNIONS = /^(Client|Server)(Request|Notification)$/;
const NOT_IN_2024 = {
  definitions: /^(AudioContent|JSONRPCBatch\w+|ToolAnnotations)$/,
  members: { Tool: 'annotations', ServerCapabilities: 'completions' },
};

/**
 * Gives a function that lists what the published schema of a revision has against a message or batch of
 * either side, formats included. For a result, `answers` is the method of the request. A request or
 * notification whose method the revision lacks is a problem.
 */
export function mcpSchema(revision: Revision): (message: unknown, answers?: string) => string[] {
  const schema = revision === '2024-11-05' ? schemaOf2024() : read(revision);
  const section = schema.$defs ? '$defs' : 'definitions';
  const definitions: Record<string, Definition> = schema[section];
  const ajv = new (schema.$defs ? Ajv2020 : Ajv)({ strict: false, allErrors: true });
  formats.default(ajv);
  // The library's own test of this format passes any text of which one line is base64.
  ajv.addFormat(
    'byte',
    (text) =>
      Buffer.from(text, 'base64').toString('base64').length === text.length &&
      /^[A-Za-z\d+/]*={0,2}$/.test(text),
  );
  ajv.addSchema(schema, 'mcp');

  const named = (test: (definition: Definition) => unknown) =>
    Object.entries(definitions).find(([name, one]) => !UNIONS.test(name) && test(one))?.[0];
  const ofMethod = (method: unknown) =>
    named(({ properties }) => properties?.method?.const === method && method);
  const ofCode = (code: unknown) =>
    named(({ properties }) =>
      properties?.error?.allOf?.some((part) => code && part.properties?.code?.const === code),
    );

  function against(name: string, value: unknown): string[] {
    const validate = ajv.getSchema(`mcp#/${section}/${name}`);
    if (!validate) return [`${revision} has no ${name}`];
    if (validate(value)) return [];
    return (validate.errors ?? []).map(
      ({ instancePath, message }) => `${name}${instancePath} ${message}`,
    );
  }

  function resultName({ result }: Message, answers: string | undefined): string {
    if (result?.resultType === 'input_required' && definitions.InputRequiredResult)
      return 'InputRequiredResult';
    const name = ofMethod(answers)?.replace(/Request$/, 'Result');
    return name && definitions[name] ? name : 'Result';
  }

  function particulars(message: Message, answers: string | undefined): string[] {
    if (message.method !== undefined) {
      const envelope = message.id === undefined ? 'JSONRPCNotification' : 'JSONRPCRequest';
      return [envelope, ofMethod(message.method) ?? `method ${message.method}`].flatMap((name) =>
        against(name, message),
      );
    }
    if (!message.error) return against(resultName(message, answers), message.result);
    const name = ofCode(message.error.code);
    return name ? against(name, message) : [];
  }

  return (message, answers) => {
    const sent: Message | Message[] = JSON.parse(JSON.stringify(message));
    return [
      ...against('JSONRPCMessage', sent),
      ...[sent].flat().flatMap((one) => particulars(one, answers)),
    ];
  };
}

function read(revision: Revision, reviver?: (key: string, value: unknown) => unknown) {
  const file = new URL(`mcp-schemas/${revision}.schema.json`, import.meta.url);
  return JSON.parse(readFileSync(file, 'utf8'), reviver);
}

function schemaOf2024() {
  const isNew = ({ $ref = '' }: Definition) =>
    NOT_IN_2024.definitions.test($ref.replace(/.*\//, ''));
  const schema = read('2025-03-26', (key, value) => {
    if (NOT_IN_2024.definitions.test(key)) return undefined;
    return key === 'anyOf' && Array.isArray(value) ? value.filter((one) => !isNew(one)) : value;
  });
  const { definitions } = schema;
  for (const [name, member] of Object.entries(NOT_IN_2024.members))
    delete definitions[name].properties[member];
  delete definitions.ProgressNotification.properties.params.properties.message;
  definitions.JSONRPCMessage.anyOf = definitions.JSONRPCMessage.anyOf.filter(
    ({ $ref }: Definition) => $ref,
  );
  return schema;
}
