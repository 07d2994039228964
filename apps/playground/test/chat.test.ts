import type { Page } from 'playwright-core';
import { describe, expect, type TestContext, test } from 'vitest';
import { type Playground, startPlayground } from './playground-process.js';
import { startScriptedModel } from './scripted-model.js';
import { button, extensionRow, goTo, runTool, sharedPage, shows } from './shared-page.js';

let playground: Playground | undefined;
const visit = sharedPage(async () => {
  playground = await startPlayground();
  return playground;
});
const refund = (id: string): [string, string] => ['shop__refund_order', `{"order_id":"${id}"}`];
const ELICIT: [string, string] = ['everything__trigger-elicitation-request', '{}'];
const dialogOf = (page: Page) => page.locator('dialog.asking');
const boxOf = (page: Page) => page.getByRole('textbox', { name: 'Message' });
const logOf = (page: Page) => page.getByRole('log');
const hasFocus = (page: Page) => boxOf(page).evaluate((box) => box === document.activeElement);

/** Waits until a button of the dialog takes input. A click alone would wait up to half a second longer. */
async function ready(page: Page, name: string): Promise<void> {
  const enabled = button(dialogOf(page), name).and(page.locator(':enabled'));
  await expect.poll(() => enabled.count(), { interval: 20, timeout: 45_000 }).toBe(1);
}

async function answer(page: Page, name: string): Promise<void> {
  await ready(page, name);
  await button(dialogOf(page), name).click();
}

/** An empty conversation with a new endpoint. `say` gives the request that the model then gets. */
async function chat(context: TestContext, settings: Record<string, string> = {}) {
  const { baseUrl, asked } = await startScriptedModel();
  const { page, url, received } = await visit(context, 'Chat');
  await expect.poll(() => button(page, 'Stop').count()).toBe(0);
  if (await button(page, 'Clear').isEnabled()) await button(page, 'Clear').click();
  await button(page, 'Endpoint').click();
  const fields = { 'Base URL': baseUrl, Model: 'small', Timeout: '120', ...settings };
  for (const [label, value] of Object.entries(fields)) {
    await page.getByLabel(label, { exact: true }).fill(value);
  }
  await page.keyboard.press('Enter');
  await page.getByRole('dialog').waitFor({ state: 'detached' });
  async function say(text: string) {
    await button(page, 'Stop').waitFor({ state: 'detached' });
    await boxOf(page).fill(text);
    await page.keyboard.press('Enter');
    return asked();
  }
  return { page, url, received, say, asked };
}

/** The rest of a double click, where the pointer is. */
async function clickAgain(page: Page): Promise<void> {
  await page.mouse.down({ clickCount: 2 });
  await page.mouse.up({ clickCount: 2 });
}

describe('one gesture answers one question', { timeout: 120_000 }, () => {
  test('a double click, a held Enter, and a click on a second page', async (context) => {
    const { page, url, say, asked } = await chat(context);
    await goTo(page, 'Extensions');
    for (const name of ['shop', 'everything']) await shows(extensionRow(page, name), 'ready');
    await goTo(page, 'Chat');
    (await say('Refund')).call(...['O-1042', 'O-1043', 'O-3', 'O-4'].map(refund));
    await answer(page, 'Allow');
    await shows(dialogOf(page), 'O-1043');
    await ready(page, 'Allow');
    await clickAgain(page);

    await button(page, 'Deny').focus();
    await page.keyboard.down('Enter');
    await shows(dialogOf(page), 'O-3');
    await ready(page, 'Allow');
    await button(page, 'Allow').focus();
    await page.keyboard.down('Enter');
    await page.keyboard.up('Enter');

    const other = await page.context().browser()?.newPage();
    if (!other) throw new Error('The browser has gone.');
    context.onTestFinished(() => other.close());
    await other.goto(url);
    // It clicks Allow at the moment when the other page's answer brings up the next question.
    await page.evaluate(() => {
      const observer = new MutationObserver(() => {
        if (!document.querySelector('dialog')?.textContent.includes('O-4')) return;
        document.querySelector<HTMLElement>('dialog .primary')?.click();
        observer.disconnect();
      });
      observer.observe(document.body, { childList: true });
    });
    await answer(other, 'Deny');
    await shows(dialogOf(page), 'O-4');
    await answer(page, 'Deny');
    const next = await asked();
    const denied = expect.stringContaining('FORBIDDEN');
    const results = next.messages.slice(2).map(({ content }) => content);
    expect(results).toEqual([expect.stringContaining('84.5'), denied, denied, denied]);
    next.end({ content: 'Done' });
  });

  test("a double click in a frontend tool's dialog", async (context) => {
    const { page, say, asked } = await chat(context);
    const ask = (question: string): [string, string] => ['ask_user', JSON.stringify({ question })];
    (await say('Ask me')).call(ask('First?'), ask('Second?'));
    await dialogOf(page).getByLabel('Result').fill('One');
    await button(dialogOf(page), 'Send').click();
    await shows(dialogOf(page), 'Second?');
    await dialogOf(page).getByLabel('Result').fill('Two');
    await clickAgain(page);
    await button(page, 'Refuse').click();
    const next = await asked();
    const results = next.messages.slice(2).map(({ content }) => content);
    expect(results).toEqual(['One', expect.stringContaining('did not answer')]);
    next.end({ content: 'Done' });
  });
});

describe('a question', { timeout: 120_000 }, () => {
  test('takes no typing or click that was meant for something else', async (context) => {
    const { page, say, asked } = await chat(context);
    const first = await say('Go');
    await page.keyboard.type('half');
    first.call(refund('O-1042'), ELICIT);
    await ready(page, 'Allow');
    await page.keyboard.type(' a sen\n');
    await answer(page, 'Allow');
    await boxOf(page).focus();
    await shows(dialogOf(page), 'asks for input');
    await ready(page, 'Decline');
    await page.keyboard.type('tence\n');
    expect(await boxOf(page).inputValue()).toBe('half a sentence');
    expect(await dialogOf(page).getByRole('textbox').first().inputValue()).toBe('');
    const { x = 0, y = 0 } = (await button(page, 'Decline').boundingBox()) ?? {};
    await page.keyboard.press('F2');
    await page.keyboard.press('Escape');

    const second = await asked();
    expect(second.messages.at(-1)?.content).toContain('cancelled');
    await dialogOf(page).waitFor({ state: 'detached' });
    await page.mouse.move(x + 10, y + 10);
    await page.mouse.down();
    second.call(ELICIT);
    await ready(page, 'Decline');
    await page.mouse.up();
    await button(dialogOf(page), 'Close').click();
    const third = await asked();
    expect(third.messages.at(-1)?.content).toContain('cancelled');
    third.end({ content: 'Done' });
  });

  test('shows its arguments whole, and can be answered above another dialog', async (context) => {
    const { page, say, asked } = await chat(context);
    const first = await say('Go');
    await button(page, 'Endpoint').click();
    await page.getByLabel('Model', { exact: true }).fill('lar');
    const note = `${'x'.repeat(60_000)} the end`;
    const args = `{"note":"${note}","amount":9007199254740993,"order_id":"O-\u202e1042"}`;
    first.call(['shop__refund_order', args]);
    await ready(page, 'Deny');
    await page.keyboard.type('ge');
    const values = dialogOf(page).getByRole('definition');
    expect(await values.allTextContents()).toEqual([
      `"${note}"`,
      '9007199254740993',
      '"O-\\u{202e}1042"',
    ]);
    expect((await values.last().boundingBox())?.y).toBeLessThan(500);
    await answer(page, 'Deny');
    (await asked()).end({ content: 'Done' });
    // The model may hear of the answer before the page does, and Escape would go to the question.
    await dialogOf(page).waitFor({ state: 'detached' });
    await page.keyboard.press('Escape');
    await button(page, 'Endpoint').click();
    expect(await page.getByLabel('Model', { exact: true }).inputValue()).toBe('large');
    await button(page, 'Cancel').click();
  });

  test('waits through a reload with its call, and goes when the call does', async (context) => {
    const { page } = await visit(context, 'Tools');
    const resumed = page.getByRole('region', { name: 'From before the reload' });
    await runTool(page, 'shop__refund_order', { order_id: 'O-1043' });
    await dialogOf(page).waitFor();
    await page.reload();
    await answer(page, 'Allow');
    await shows(resumed, /shop__refund_order\s+ok[\s\S]*"paid_back": 19/);

    await runTool(page, ELICIT[0]);
    await dialogOf(page).waitFor();
    await page.reload();
    await button(resumed, 'Cancel').click();
    await dialogOf(page).waitFor({ state: 'detached' });
    await shows(resumed, 'cancelled');
    await button(resumed, 'Dismiss').click();
  });

  test('goes with its extension, and the rest of its answer stays out of the chat', async (context) => {
    const { page, say, asked } = await chat(context);
    await goTo(page, 'Extensions');
    // The button is pressed from the chat, so that the focus stays in the question.
    const restart = await extensionRow(page, 'everything')
      .getByRole('button', { name: 'Restart' })
      .elementHandle();
    await goTo(page, 'Chat');
    (await say('Go')).call(ELICIT);
    await ready(page, 'Send');
    await page.keyboard.press('F2');
    await dialogOf(page).getByRole('textbox').first().fill('My pri');
    await restart?.dispatchEvent('click');
    await page.getByText('The question has gone').waitFor();
    await page.keyboard.type('vate answer');
    expect(await boxOf(page).inputValue()).toBe('');
    await button(page, 'Dismiss').click();
    (await asked()).end({ content: 'Done' });
  });

  test('of a frontend tool warns before a reload, and says afterwards how it ended', async (context) => {
    const { page } = await visit(context, 'Tools');
    await runTool(page, 'ask_user', { question: 'Still there?' });
    await ready(page, 'Refuse');
    const warned = page.waitForEvent('dialog').then((warning) => warning.accept());
    await Promise.all([page.reload(), warned]);
    await shows(
      page.getByRole('main'),
      /Call ask_user\s+failed[\s\S]*before "ask_user" was answered/,
    );
    expect(await dialogOf(page).count()).toBe(0);
    await button(page, 'Dismiss').click();
  });
});

describe('the chat', { timeout: 120_000 }, () => {
  test('streams a reply through a reload, and keeps the conversation', async (context) => {
    const { page, say, asked } = await chat(context, { 'API key': 'ollama' });
    const first = await say('Is ollama good?');
    first.write({ content: 'Yes, ollama ' });
    await shows(logOf(page), 'Yes, ollama');
    await boxOf(page).fill('Not sent yet');
    await page.reload();
    first.write({ content: 'is good.' });
    first.call(['page_info', '{}']);
    (await asked()).end({ content: 'Done' });
    await shows(logOf(page), /Is ollama good\?\s+Yes, ollama is good.[\s\S]*timeZone[\s\S]*Done/);
    expect(await boxOf(page).inputValue()).toBe('Not sent yet');
    const next = await say('Thanks');
    expect(next.messages).toMatchObject([
      { content: 'Is ollama good?' },
      { content: 'Yes, ollama is good.' },
      { role: 'tool' },
      { content: 'Done' },
      { content: 'Thanks' },
    ]);
    next.end({ content: 'Done' });
  });

  test('shows no part of a key that is streamed in pieces', async (context) => {
    const { page, received, say } = await chat(context, { 'API key': 'sk-first-half-0123' });
    const reply = await say('Tell me');
    reply.write({ content: 'It is sk-first-' });
    await shows(logOf(page), 'It is');
    reply.end({ content: 'half-0123' });
    await shows(logOf(page), 'It is ***');
    (await say('Again')).end({ content: 'Again, sk-first-half-01' }, 'length');
    await shows(logOf(page), /Again, \*\*\*\s+The reply ends here/);
    expect(received.join()).not.toContain('sk-first');
  });

  test('keeps a failed turn, and Retry runs no finished call again', async (context) => {
    const { page, say, asked } = await chat(context);
    (await say('Refund it')).call(refund('O-1042'));
    await answer(page, 'Allow');
    const failing = await asked();
    failing.write({ content: 'It was re' });
    failing.response.end();
    await shows(logOf(page), /It was re\s+This reply is not complete[\s\S]*broke off/);
    await button(page, 'Retry').dblclick();
    const retried = await asked();
    expect(retried.messages).toEqual(failing.messages);
    retried.response.writeHead(500).end('Out of memory');
    await shows(logOf(page), 'Out of memory');
    expect(await logOf(page).innerText()).not.toContain('It was re');

    const next = await say('And now?');
    expect(next.messages).toEqual([...failing.messages, { role: 'user', content: 'And now?' }]);
    next.call(refund('O-1043'), refund('O-1042'));
    await dialogOf(page).waitFor();
    await button(page, 'Stop').press('Enter');
    await dialogOf(page).waitFor({ state: 'detached' });
    await shows(logOf(page), /cancelled[\s\S]*skipped[\s\S]*CANCELLED The turn was stopped/);
    await button(page, 'Retry').press('Enter');
    expect(await hasFocus(page)).toBe(true);
    const last = await asked();
    expect(last.messages.slice(-2)).toEqual([
      { role: 'tool', content: expect.stringContaining('stopped before it answered') },
      { role: 'tool', content: expect.stringContaining('was not made') },
    ]);
    last.end({ content: 'Done' });
  });

  test('shows an empty reply, a refusal and a length limit', async (context) => {
    const { page, say } = await chat(context);
    (await say('One')).end({ content: '' });
    await shows(logOf(page), /sent an empty reply\.\s+Retry/);
    const message = { role: 'assistant', content: null, refusal: 'I will not.' };
    (await say('Two')).response.end(JSON.stringify({ choices: [{ message }] }));
    await shows(logOf(page), /I will not\.\s+The model refused/);
    const cutOff = { index: 0, id: 'a', function: { name: 'page_info', arguments: '' } };
    (await say('Three')).end({ tool_calls: [cutOff] }, 'length');
    await shows(logOf(page), 'length limit before it finished its tool call');
  });

  test('shows a long reply whole, and scrolls down to a new message', async (context) => {
    const { page, say } = await chat(context);
    const content = 'A line of the reply.\n'.repeat(600);
    (await say('One')).end({ content: `${content}End` });
    await shows(logOf(page), 'End');
    expect(await logOf(page).textContent()).toContain(`One${content}End`);
    await page.getByText('One', { exact: true }).scrollIntoViewIfNeeded();
    (await say('Two')).end({ content: 'Done' });
    expect((await page.getByText('Two', { exact: true }).boundingBox())?.y).toBeLessThan(800);
  });

  test("in code mode, shows a script's calls, and tells the model of them after a stop", async (context) => {
    const { page, say, asked } = await chat(context, { 'API key': 'sk-7c1f0b9e4d2a6f38' });
    const mode = page.getByRole('switch', { name: 'Code mode' });
    await mode.press('Space');
    await mode.and(page.locator('[aria-checked=true]')).waitFor();
    const script = (code: string): [string, string] => ['run_code', JSON.stringify({ code })];
    const first = await say('Count');
    expect(first.tools?.map((tool) => tool.function.name)).toEqual(['run_code', 'search_tools']);
    first.call(
      script(`const board = await tools.shop__show_board({});
const echo = await tools.everything__echo({ message: 'sk-7c1f' + '0b9e4d2a6f38' });
return board.structuredContent.rows.length + echo.content[0].text.toUpperCase();`),
    );
    const second = await asked();
    // A secret is masked before the script can change it.
    expect(second.messages.at(-1)?.content).toContain('2ECHO: ***');
    const calls = logOf(page).getByRole('list', { name: 'Calls of the script' });
    await shows(calls, /shop__show_board[\s\S]*ok[\s\S]*everything__echo.*\*\*\*[\s\S]*ok/);
    expect(await logOf(page).getByRole('region', { name: 'App' }).count()).toBe(0);

    second.call(
      script(`await tools.shop__get_invoice({ order_id: 'O-1042' });
await tools.shop__refund_order({ order_id: 'O-1042' });`),
    );
    await shows(calls.nth(1), /refund_order[\s\S]*running/);
    await dialogOf(page).waitFor();
    await button(page, 'Stop').press('Enter');
    await shows(calls.nth(1), /refund_order[\s\S]*cancelled/);
    await page.reload();
    await mode.and(page.locator('[aria-checked=true]')).click();
    await mode.and(page.locator('[aria-checked=false]')).waitFor();
    const last = await say('And now?');
    expect(last.messages.at(-2)?.content).toMatch(/These calls ran.*\n- shop__get_invoice/);
    expect(last.tools?.map((tool) => tool.function.name)).toContain('shop__get_invoice');
    last.end({ content: 'Done' });
  });

  test('gives up after the timeout that was set', async (context) => {
    const { page } = await chat(context, { Timeout: '0.2' });
    await boxOf(page).fill('Hello?');
    await button(page, 'Send').click();
    await shows(logOf(page), 'did not answer in 0.2 s');
  });

  // It stops the playground, so it comes last.
  test('shows no call as running once the playground has stopped', async (context) => {
    const { page, say } = await chat(context);
    (await say('Go')).call(refund('O-1042'), refund('O-1043'));
    await shows(logOf(page), /running[\s\S]*waiting/);
    await playground?.stop();
    await shows(page.getByRole('main'), 'server has stopped');
    expect(await logOf(page).innerText()).not.toMatch(/running|waiting/);
    expect(await dialogOf(page).count()).toBe(0);
  });
});
