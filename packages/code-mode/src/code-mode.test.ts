import { readFileSync } from 'node:fs';
import { stringifyJson } from '@toolyard/core/json';
import { accessControl } from '@toolyard/guard-access';
import { quotas, resultBudget } from '@toolyard/policy';
import { expect, test } from 'vitest';
import { PIXEL, shed, textOf } from '../test/shed.js';
import { codeMode } from './index.js';

test('lists two tools, and search_tools gives signatures', async () => {
  const { mode } = await shed();
  expect((await mode.listTools()).map(({ name }) => name)).toEqual(['run_code', 'search_tools']);
  const found = textOf(await mode.callTool('search_tools', { query: 'echo', limit: '1' }));
  expect(found).toMatch(/Does echo.*shed__echo\(args\?: \{\s*n\?: number/s);
  for (const name of ['search_tools', 'run_code'])
    await expect(mode.callTool(name, {})).rejects.toMatchObject({ code: 'INVALID_ARGUMENTS' });
});

test('only what a script returns or logs is in the result, and the host hears each call', async () => {
  const { run, heard } = await shed();
  const result = await run(`await tools.shed__echo({ hidden: 'row' });
    const { isError } = await tools['shed__fail']();
    console.log('%d seen', 2, { isError });
    return { done: true };`);
  expect(result).toEqual({
    content: [
      { type: 'text', text: '{"done":true}' },
      { type: 'text', text: 'Logged:\n2 seen {"isError":true}' },
    ],
    structuredContent: { result: { done: true } },
  });
  expect(heard).toMatchObject([
    { index: 1, name: 'shed__echo', args: { hidden: 'row' }, line: 1, status: 'running' },
    { index: 1, status: 'ok', result: { structuredContent: { hidden: 'row' } } },
    { index: 2, line: 2, status: 'running' },
    { index: 2, status: 'tool_error', durationMs: expect.any(Number) },
  ]);
});

test('the host hears a logged line while the script still runs', async () => {
  const stop = new AbortController();
  const { mode } = await shed({ onConsole: (line) => stop.abort(line) });
  const options = { caller: { id: 'u1' }, signal: stop.signal };
  const running = mode.callTool('run_code', { code: `console.log('at', 1); for (;;);` }, options);
  await expect(running).rejects.toMatchObject({ code: 'CANCELLED' });
  expect(stop.signal.reason).toMatchObject({ text: 'at 1', caller: { id: 'u1' } });
});

test.for([
  ['```ts\nconst n: number = 7;\nreturn n;\n```', 7],
  ['Here it is:\n```js\nreturn `${7}`.length + 6\n```\nDone.', 7],
  ['const fence = `\n\\`\\`\\`js\n\\`\\`\\``; return 7', 7],
  ['async () => { return (await tools.shed__echo({ n: "7" })).structuredContent.n };', 7],
  ['async ({ tools }) => (await tools.shed__echo({ n: 7 })).structuredContent.n', 7],
  ['```js return 7```', 7],
  ['/** Example:\n```js\nreturn 1\n```\n*/\nreturn 7', 7],
  ['// ```js\n// example()\n// ```\nreturn 7', 7],
  ['// A script\n```js\nreturn 7\n```', 7],
  ['main()\nasync function main() { await tools.shed__echo(); return 7 }', 7],
  ['async function () { return 7 }', 7],
  ['const n = 7; const unused = () => n;', undefined],
  ['(async () => { await tools.shed__echo(); return 7 })();', 7],
  ['async function main() { await tools.shed__echo(); return 7 }\nmain().catch(console.error)', 7],
  [
    'interface A { n: 7 }\nconst id = <T>(x: T) => x;\nexport function main() { return id<A>(7) }',
    7,
  ],
  ['export default async function () { return 7 }', 7],
  ['// main\nasync function main() { return { main: "main" }.main.length + 3 }', 7],
  ['const a = { main: 7 };\nasync function main() { return a.main }', 7],
  ['let n = 6; export default async function main() { return ++n }\nawait main()', 7],
  ['let n = 6; const main = () => ++n; main(); export default main', 7],
  ['const main = () => 7; export default main', 7],
  ['const r = await tools.shed__echo({ n: 7 });\nr.structuredContent.n', 7],
  ['console.group("a"); console.time(); console.assert(true); console.groupEnd(); return 7', 7],
  ['enum E { A = 7 }; return E.A // the end', 7],
  ['await tools.shed__echo({ n: 7 })', undefined],
  ['return undefined', undefined],
  ['return 7n', 7],
  ['const a = { b: {} }; a.b.a = a; return a', { b: { a: '[a circular reference]' } }],
  ['const a = [1]; return [a, a]', [[1], [1]]],
  [
    'return [new Set([1]), new Map([["a", 1]]), new Date(0), 0 / 0]',
    [[1], { a: 1 }, '1970-01-01T00:00:00.000Z', '[NaN]'],
  ],
  ['return [Promise.resolve()]', ['[a promise that was not awaited]']],
] as const)('accepts %j', async ([code, result]) => {
  const { run } = await shed();
  const given = await run(code);
  expect(given.structuredContent, textOf(given)).toEqual({ result });
});

test.for([
  ['type A = {\n a: 1 };\nconst a: A = null;\nreturn a.b;', /^TypeError.*\nAt line 4: return a.b;/],
  ['const a = 1;\nconst b = ;', /^SyntaxError.*\nAt line 2: const b = ;/],
  ['let a;\nlet a;', /^SyntaxError.*\nAt line 2/],
  ['```js\n\nthrow new Error("no")\n```', /^Error: no\nAt line 3: throw/],
  ['\nawait tools.shed__ecko()', /TOOL_NOT_FOUND.*shed__echo.*At line 2/s],
  ['await tools.shed.echo()', /tools\.extension__tool/],
  ['await tools.shed__echo({ n: 1 / 0 })', /cannot be sent Infinity at "n"/],
  ['await tools.shed__echo("a")', /takes one object/],
  ['tools.shed__echo({ a: [tools.shed__fail] }).then(() => 1); await 1; throw "plain"', /^plain\n/],
  ['await tools.shed__echo({ a: [Promise.resolve()] })', /not awaited at "a.0"/],
  ['import fs from "node:fs";\nfs.rmSync("x")', /cannot import.*At line 1/s],
  ['await import("node:fs")', /cannot import/],
  ['await fetch("x")', /no network/],
  ['}); (function () {', /^SyntaxError/],
  ['return { id: 8123456789012345677 }', /Write 8123456789012345677n/],
] as const)('says what is wrong with %j', async ([code, said]) => {
  const result = await (await shed()).run(code);
  expect(textOf(result)).toMatch(said);
  expect(result.isError).toBe(true);
});

test('a script has no more than tools and console, and nothing of an earlier one', async () => {
  const { run } = await shed();
  await run('globalThis.kept = 1; Object.prototype.kept = 1;');
  const result = await run(`const outer = tools.shed__echo.constructor('return this')();
    return ['kept', 'process', 'require', 'fetch', 'setTimeout', 'std', 'os', 'outside', 'inside']
      .filter((name) => name in outer);`);
  expect(result.structuredContent).toEqual({ result: [] });
});

test('numbers keep their digits, also when the script moves a long id', async () => {
  const { run, received } = await shed();
  const json = '{"ids":[8123456789012345677,8123456789012345678],"price":1.50,"far":1e400}';
  const result = await run(`const given = await tools.shed__raw({ json: '${json}' });
    await tools.shed__echo(given.structuredContent);
    const { ids } = JSON.parse(given.content[0].text);
    await tools.shed__echo({ id: ids[1], text: JSON.stringify(ids) });
    return ids[0];`);
  expect(received.slice(1)).toEqual([
    `echo ${json}`,
    'echo {"id":8123456789012345678,"text":"[8123456789012345677,8123456789012345678]"}',
  ]);
  expect(textOf(result)).toBe('8123456789012345677');
  expect(stringifyJson(result.structuredContent)).toBe('{"result":8123456789012345677}');
});

test('an image that is returned becomes a part, and its base64 is no text', async () => {
  const result = await (await shed()).run('return await tools.shed__photo()');
  expect(result.content[1]).toEqual({ type: 'image', data: PIXEL, mimeType: 'image/png' });
  expect(textOf(result) + stringifyJson(result.structuredContent)).not.toContain(PIXEL);
});

test('a denied tool stays denied, and approvals and quotas are the caller’s', async () => {
  const asked: unknown[] = [];
  const access = accessControl({
    roles: { guest: { allow: ['shed'], deny: ['shed__photo'] } },
    tools: { ask: ['shed__fail'] },
    ask: ({ caller }) => asked.push(caller?.id) < 0,
  });
  const middleware = [quotas([{ per: 'caller', rate: 1, windowMs: 3_600_000 }])];
  const { manager, received } = await shed({}, { guards: [access], middleware });
  const seen: unknown[] = [];
  manager.on('call', ({ caller, session }) => seen.push(`${caller?.id} ${session}`));
  const mode = codeMode(manager.scope({ caller: { id: 'u1', roles: ['guest'] }, session: 's1' }));
  const code = `const outcomes = [Object.keys(tools).filter((name) => /photo|button|echo/.test(name))];
    for (const name of ['photo', 'button', 'fail', 'whoami', 'whoami'])
      outcomes.push(await tools['shed__' + name]().then((r) => r.structuredContent, (e) => e.code));
    return outcomes;`;
  const result = await mode.callTool('run_code', { code }, { caller: { id: 'admin' } });
  expect(result.structuredContent).toEqual({
    result: [
      ['shed__echo'],
      'FORBIDDEN',
      'TOOL_NOT_FOUND',
      'FORBIDDEN',
      { id: 'u1', session: 's1' },
      'QUOTA_EXCEEDED',
    ],
  });
  expect(received).toEqual(['whoami {}']);
  expect(asked).toEqual(['u1']);
  expect(seen).toEqual(Array(5).fill('u1 s1'));
  expect(textOf(await mode.callTool('search_tools', { query: 'photo' }))).not.toContain('photo');
});

test('a script gets whole results, and its calls are not rounds of the client’s request', async () => {
  const { run } = await shed({}, { middleware: [resultBudget({ maxChars: 1000 })] });
  const result = await run(
    `const { content } = await tools.shed__long({ chars: 5000 });
    return [content[0].text.length, (await tools.shed__whoami()).structuredContent.relay];`,
    { relay: { capabilities: {}, round: { requestState: 'a' } }, fields: ['other'] },
  );
  expect(result.structuredContent).toEqual({ result: [5000, { capabilities: {} }] });
});

test('a failure lists the calls that ran, and those that may have', async () => {
  const result = await (await shed()).run(`console.log('begun');
    await tools.shed__echo({ n: 1 });
    await tools.shed__fail();
    await tools.shed__none().catch(() => {});
    await tools.shed__lose({ n: 2 });`);
  expect(textOf(result).split('\n')).toEqual([
    'ToolyardError (OUTCOME_UNKNOWN): The server went away.',
    'At line 5: await tools.shed__lose({ n: 2 });',
    'These calls ran. Do not repeat those that change something:',
    '- shed__echo({"n":1})',
    'These calls ran, and the tool reported an error:',
    '- shed__fail({})',
    'The outcome of these calls is unknown. Check before you repeat them:',
    '- shed__lose({"n":2}): OUTCOME_UNKNOWN',
    'These calls were refused:',
    '- shed__none({}): TOOL_NOT_FOUND',
    'Logged:',
    'begun',
  ]);
  expect(result._meta).toMatchObject({ 'toolyard/script': { line: 5 } });
});

test('calls that were not awaited are reported, and do not outlive the script', async () => {
  const { run, held } = await shed({ limits: { callsAtOnce: 1 } });
  const result = await run(`tools.shed__none(); await tools.shed__echo();
    tools.shed__hold({ n: 1 }); tools.shed__hold({ n: 2 }); return 'over';`);
  expect(textOf(result)).toMatch(
    /^over.*Nothing awaited.*shed__none.*not awaited.*unknown.*shed__hold\(\{"n":1\}\): CANCELLED\n1 more.*never sent/s,
  );
  expect(held.map(({ call }) => call.signal.aborted)).toEqual([true]);
});

test('so is one that ends before the script does, without the script having heard of it', async () => {
  const { run, received } = await shed();
  const result =
    await run(`[1].forEach(async (n) => { await tools.shed__echo({ n }); await tools.shed__fail(); });
    for (let turn = 0; turn < 1e6; turn++);`);
  expect(textOf(result)).toMatch(/not awaited.*These calls ran.*shed__echo/s);
  expect(received).toEqual(['echo {"n":1}']);
});

test('cancelling stops the script and its calls', async () => {
  const { run, held, received } = await shed();
  const controller = new AbortController();
  const running = run('await tools.shed__hold().catch(() => {}); await tools.shed__echo();', {
    signal: controller.signal,
  });
  await expect.poll(() => held.length).toBe(1);
  controller.abort();
  await expect(running).rejects.toMatchObject({
    code: 'CANCELLED',
    message: expect.stringContaining('shed__hold'),
  });
  expect(held[0]?.call.signal.aborted).toBe(true);
  expect(received).toEqual(['hold {}']);
});

test("the manual's script flags the late orders", async () => {
  const page = readFileSync(new URL('../../../docs/code-mode.md', import.meta.url), 'utf8');
  const [, code = ''] = /^```text\r?\n(.*?)^```/ms.exec(page) ?? [];
  const orders = [12, 31, 90].map((daysLate, id) => ({ id, daysLate }));
  const flagged: unknown[] = [];
  const tools = Object.entries({
    files__read_text_file: () => JSON.stringify(orders),
    crm__flag: ({ order }) => `${flagged.push(order)}`,
  }).map(([name, answer]) => ({
    definition: { name, inputSchema: { type: 'object' } },
    call: async (args) => ({ content: [{ type: 'text', text: answer(args) }] }),
  }));
  const { run } = await shed({}, { middleware: [Object.assign((_, next) => next(), { tools })] });
  expect((await run(code)).structuredContent).toEqual({ result: { flagged: 2 } });
  expect(flagged).toEqual([1, 2]);
});

test.for([
  'const { rows } = data.missing;',
  'let [first] = data.missing',
  'if (data) { const { rows } = data.missing; }',
  'for (const { rows } of [data.missing]) {}',
  'data.list.map((row) => { const { id } = row; });',
  'null.rows',
])('an error in %j has that line', async (line) => {
  const { run } = await shed();
  const { _meta } = await run(`const data = { list: [null] }\nconsole.log(data)\n\n${line}`);
  expect(_meta?.['toolyard/script']).toMatchObject({
    line: 4,
    message: expect.stringMatching(/^TypeError/),
  });
});
