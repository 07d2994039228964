// The tools, resources and prompts that the conformance suite's server scenarios ask for by name.
import { createHmac, randomBytes } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import {
  CLIENT_CAPABILITIES_META_KEY,
  completable,
  fromJsonSchema,
  inputRequired,
  McpServer,
  ProtocolError,
  ResourceTemplate,
} from '@modelcontextprotocol/server';
import * as z from 'zod';
import { addTaskTools, tasksExtension } from './conformance-tasks.mjs';
import { hostServer, text } from './host-server.mjs';

const image = {
  type: 'image',
  mimeType: 'image/png',
  data: 'iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mP8z8DwHwAFBQIAX8jx0gAAAABJRU5ErkJggg==',
};
const audio = {
  type: 'audio',
  mimeType: 'audio/wav',
  data: 'UklGRiQAAABXQVZFZm10IBAAAAABAAEAQB8AAEAfAAABAAgAZGF0YQAAAAA=',
};
const words = (value) => ({ type: 'text', text: value });
const embedded = (uri) => ({
  type: 'resource',
  resource: { uri, mimeType: 'text/plain', text: 'Embedded.' },
});
const form = (message, properties) => ({
  method: 'elicitation/create',
  params: { message, requestedSchema: { type: 'object', properties } },
});
const sample = (prompt) =>
  inputRequired.createMessage({
    messages: [{ role: 'user', content: words(prompt) }],
    maxTokens: 100,
  });
const askName = form('What is your name?', { name: { type: 'string' } });
const titled = (...values) => values.map((value) => ({ const: value, title: value.toUpperCase() }));
const key = randomBytes(32);
const signed = (state) => `${state}.${createHmac('sha256', key).update(state).digest('hex')}`;

/** A handler that asks until it has every answer, and then reports them. */
const asking =
  (inputRequests, state) =>
  ({ mcpReq }) => {
    const answers = mcpReq.inputResponses ?? {};
    if (!Object.keys(inputRequests).every((name) => name in answers))
      return inputRequired({ inputRequests, requestState: state && signed(state) });
    return text(
      `${state && mcpReq.requestState() === signed(state) ? 'state-ok ' : ''}${JSON.stringify(answers)}`,
    );
  };

async function logThrice({ mcpReq }) {
  for (const step of ['started', 'working', 'done']) {
    await mcpReq.log('info', step);
    await sleep(10);
  }
  return text('Logged.');
}

const tools = {
  test_simple_text: () => text('Simple.'),
  test_image_content: () => ({ content: [image] }),
  test_audio_content: () => ({ content: [audio] }),
  test_embedded_resource: () => ({ content: [embedded('test://embedded-resource')] }),
  test_multiple_content_types: () => ({
    content: [words('Mixed.'), image, embedded('test://mixed')],
  }),
  test_error_handling: () => ({ ...text('Failed on purpose.'), isError: true }),
  test_tool_with_logging: logThrice,
  test_logging_tool: logThrice,
  async test_tool_with_progress({ mcpReq }) {
    for (const progress of [0, 50, 100]) {
      await mcpReq.notify({
        method: 'notifications/progress',
        params: { progressToken: mcpReq._meta.progressToken, progress, total: 100 },
      });
      await sleep(50);
    }
    return text('Done.');
  },
  test_elicitation_sep1034_defaults: asking({
    form: form('Check these.', {
      name: { type: 'string', default: 'John Doe' },
      age: { type: 'integer', default: 30 },
      score: { type: 'number', default: 95.5 },
      status: { type: 'string', enum: ['active', 'inactive', 'pending'], default: 'active' },
      verified: { type: 'boolean', default: true },
    }),
  }),
  test_elicitation_sep1330_enums: asking({
    form: form('Choose.', {
      untitledSingle: { type: 'string', enum: ['option1', 'option2'] },
      titledSingle: { type: 'string', oneOf: titled('value1', 'value2') },
      legacyEnum: { type: 'string', enum: ['opt1', 'opt2'], enumNames: ['One', 'Two'] },
      untitledMulti: { type: 'array', items: { type: 'string', enum: ['option1', 'option2'] } },
      titledMulti: { type: 'array', items: { anyOf: titled('value1', 'value2') } },
    }),
  }),
  test_missing_capability: asking({ sample: sample('Anything.') }),
  test_streaming_elicitation: asking({ user_name: askName }),
  test_input_required_result_elicitation: asking({ user_name: askName }),
  test_input_required_result_sampling: asking({
    capital_question: sample('What is the capital of France?'),
  }),
  test_input_required_result_list_roots: asking({ client_roots: inputRequired.listRoots() }),
  test_input_required_result_request_state: asking(
    { confirm: form('Sure?', { ok: { type: 'boolean' } }) },
    'confirm',
  ),
  test_input_required_result_tampered_state: asking(
    { confirm: form('Sure?', { ok: { type: 'boolean' } }) },
    'confirm',
  ),
  test_input_required_result_multiple_inputs: asking(
    { user_name: askName, greeting: sample('Greet.'), client_roots: inputRequired.listRoots() },
    'many',
  ),
  test_input_required_result_multi_round(context) {
    const { inputResponses } = context.mcpReq;
    if (!inputResponses?.step1 && !inputResponses?.step2)
      return asking({ step1: askName }, 'one')(context);
    return asking({ step2: form('Which colour?', { color: { type: 'string' } }) }, 'two')(context);
  },
  test_input_required_result_capabilities(context) {
    const { sampling, elicitation } = context.mcpReq.envelope[CLIENT_CAPABILITIES_META_KEY];
    return asking({
      ...(sampling && { sample: sample('Anything.') }),
      ...(elicitation && { user_name: askName }),
    })(context);
  },
};

const contactSchema = {
  $schema: 'https://json-schema.org/draft/2020-12/schema',
  type: 'object',
  $defs: {
    address: {
      $anchor: 'addressDef',
      type: 'object',
      properties: { street: { type: 'string' }, city: { type: 'string' } },
    },
  },
  properties: {
    name: { type: 'string' },
    address: { $ref: '#/$defs/address' },
    contactMethod: { type: 'string', enum: ['phone', 'email'] },
    phone: { type: 'string' },
    email: { type: 'string' },
  },
  allOf: [{ anyOf: [{ required: ['phone'] }, { required: ['email'] }] }],
  if: { properties: { contactMethod: { const: 'phone' } }, required: ['contactMethod'] },
  // biome-ignore lint/suspicious/noThenProperty: a keyword of JSON Schema
  then: { required: ['phone'] },
  else: { required: ['email'] },
  additionalProperties: false,
};

function addTools(server) {
  const add = (name, run) => server.registerTool(name, { description: name }, run);
  for (const [name, run] of Object.entries(tools)) add(name, run);
  server.registerTool(
    'test_sampling',
    { description: 'Samples.', inputSchema: z.object({ prompt: z.string() }) },
    ({ prompt }, context) => asking({ sample: sample(prompt) })(context),
  );
  server.registerTool(
    'test_elicitation',
    { description: 'Asks.', inputSchema: z.object({ message: z.string() }) },
    ({ message }, context) =>
      asking({ form: form(message, { username: { type: 'string' }, email: { type: 'string' } }) })(
        context,
      ),
  );
  server.registerTool(
    'json_schema_2020_12_tool',
    { description: 'Takes a contact.', inputSchema: fromJsonSchema(contactSchema) },
    () => text('Taken.'),
  );
  server.registerTool(
    'test_with_header',
    {
      description: 'Has an argument in a header.',
      inputSchema: z.object({ region: z.string().meta({ 'x-mcp-header': 'Region' }) }),
    },
    ({ region }) => text(region),
  );
  let added = 0;
  add(
    'test_trigger_tool_change',
    () => add(`added_${++added}`, () => text('New.')) && text('Added.'),
  );
  add(
    'test_trigger_prompt_change',
    () =>
      server.registerPrompt(`added_${++added}`, { description: 'New.' }, () => ({
        messages: [],
      })) && text('Added.'),
  );
}

function addResources(server) {
  const add = (name, part) =>
    server.registerResource(name, `test://${name}`, { description: name }, ({ href }) => ({
      contents: [{ uri: href, ...part }],
    }));
  add('static-text', { mimeType: 'text/plain', text: 'Static.' });
  add('watched-resource', { mimeType: 'text/plain', text: 'Watched.' });
  add('static-binary', { mimeType: 'image/png', blob: image.data });
  server.registerResource(
    'data',
    new ResourceTemplate('test://template/{id}/data', { list: undefined }),
    { description: 'By id.' },
    ({ href }, { id }) => ({
      contents: [{ uri: href, mimeType: 'application/json', text: JSON.stringify({ id }) }],
    }),
  );
  for (const method of ['resources/subscribe', 'resources/unsubscribe'])
    server.server.setRequestHandler(method, () => ({}));
}

function addPrompts(server) {
  const said = (...parts) => ({ messages: parts.map((content) => ({ role: 'user', content })) });
  const add = (name, run, shape) =>
    server.registerPrompt(name, { description: name, argsSchema: shape && z.object(shape) }, run);
  add('test_simple_prompt', () => said(words('Simple.')));
  add('test_prompt_with_image', () => said(image, words('Look.')));
  add('test_prompt_with_embedded_resource', ({ resourceUri }) => said(embedded(resourceUri)), {
    resourceUri: z.string(),
  });
  add('test_prompt_with_arguments', ({ arg1, arg2 }) => said(words(`${arg1} ${arg2}`)), {
    arg1: completable(z.string(), (start) => [`${start}1`]),
    arg2: z.string(),
  });
  add('test_input_required_result_prompt', (context) => {
    const result = asking({
      user_context: form('Which context?', { context: { type: 'string' } }),
    })(context);
    return result.content ? said(...result.content) : result;
  });
}

await hostServer(() => {
  const verify = (state) => {
    if (state !== signed(state.split('.')[0]))
      throw new ProtocolError(-32602, 'The state was changed.');
  };
  // The suite has scenarios only for the tasks of the extension.
  const tasks = process.argv[2] === 'modern' ? tasksExtension() : undefined;
  const server = new McpServer(
    { name: 'conformance', version: '1.0.0' },
    {
      capabilities: { logging: {}, resources: { subscribe: true } },
      requestState: { verify },
      extensions: tasks && [tasks],
    },
  );
  for (const add of [addTools, addResources, addPrompts]) add(server);
  if (tasks) addTaskTools(server, tasks);
  return server;
});
