import { existsSync, mkdirSync, symlinkSync, writeFileSync } from 'node:fs';
import { delimiter, dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { needProgram } from '../../../test-support/programs.js';
import { inTerminal } from '../../../test-support/terminal.js';
import { BIN, project } from './project.js';

const HOSTILE = `it's "$(touch ran)" \`touch ran\`: *\\ !1;é`;

const SERVER = `
import { appendFileSync } from 'node:fs';
import { createInterface } from 'node:readline';
appendFileSync(process.env.STARTS, process.pid + '\\n');
const text = ${JSON.stringify(HOSTILE)};
const properties = { mode: { enum: [text], description: text } };
const results = {
  initialize: { protocolVersion: '2025-11-25', capabilities: { tools: {} }, serverInfo: { name: 's', version: '1' } },
  'tools/list': { tools: [{ name: 'paint', description: text, inputSchema: { type: 'object', properties } }] },
};
for await (const line of createInterface({ input: process.stdin })) {
  const { id, method } = JSON.parse(line);
  const answer = results[method] ? { result: results[method] } : { error: { code: -32601, message: 'No.' } };
  if (id !== undefined) console.log(JSON.stringify({ jsonrpc: '2.0', id, ...answer }));
}`;

const SHELLS = [
  {
    shell: 'bash',
    args: ['-i'],
    file: '.bashrc',
    setup: 'PS1="ready> "; eval "$(toolyard completion bash)"',
  },
  {
    shell: 'zsh',
    args: ['-d', '-i'],
    file: '.zshrc',
    setup:
      'PS1="ready> "; bindkey -e; autoload compinit; compinit -uD; eval "$(toolyard completion zsh)"',
  },
  {
    shell: 'fish',
    args: ['-i'],
    file: '.config/fish/config.fish',
    setup: 'function fish_prompt; echo "ready> "; end; toolyard completion fish | source',
  },
];

test.for(SHELLS)(
  'Tab in $shell completes options, files, tools and values as text, and starts nothing',
  { timeout: 120_000 },
  async ({ shell, args, file, setup }, context) => {
    const program = needProgram(context, shell);
    const { folder, user, environment, write, server, run, starts } = project();
    const put = (path: string, text: string) => {
      mkdirSync(dirname(path), { recursive: true });
      writeFileSync(path, text);
    };
    put(join(folder, 'server.mjs'), SERVER);
    put(join(folder, 'my other.yaml'), '');
    put(join(user, file), `${setup}\n`);
    // Without this folder, fish reads all manual pages in the background.
    mkdirSync(join(user, '.local/share/fish/generated_completions'), { recursive: true });
    symlinkSync(BIN, join(user, 'toolyard'));
    write({ version: 1, extensions: { art: server('art', { args: ['server.mjs'] }) } });
    await run('list');
    const started = starts('art');

    const PATH = [user, dirname(process.execPath), process.env.PATH].join(delimiter);
    const env = {
      ...environment,
      PATH,
      LC_ALL: 'C.UTF-8',
      ZDOTDIR: user,
      XDG_DATA_HOME: undefined,
    };
    const terminal = inTerminal(context, [program, ...args], { cwd: folder, env, columns: 300 });
    await expect.poll(terminal.plain).toMatch('ready>');
    /** Types the keys, and has the shell print the words that it would then pass. */
    async function wordsAfter(keys: string): Promise<string> {
      const from = terminal.plain().length;
      terminal.type(`toolyard ${keys}\x01printf '<%s>' \x05 END\r`);
      const printed = () => /<toolyard>(.*)<END>/.exec(terminal.plain().slice(from))?.[1];
      await expect.poll(printed, { timeout: 60_000 }).toBeDefined();
      return `${printed()}`;
    }

    expect(await wordsAfter('call ar\tmo\ti\tnext')).toBe(
      `<call><art__paint><mode=${HOSTILE}><next>`,
    );
    expect(await wordsAfter('call art__paint "mode=i\t')).toBe(
      `<call><art__paint><mode=${HOSTILE}>`,
    );
    expect(await wordsAfter('logs --fol\t--config=my\t')).toBe(
      '<logs><--follow><--config=my other.yaml>',
    );
    terminal.type('exit\r');
    await terminal.ended;
    expect([existsSync(join(folder, 'ran')), starts('art')]).toEqual([false, started]);
  },
);
