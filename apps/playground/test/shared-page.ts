import type { Browser, FrameLocator, Locator, Page } from 'playwright-core';
import { afterAll, afterEach, expect, type TestContext } from 'vitest';
import { launchBrowser, needChromium } from '../../../test-support/browser.js';
import type { Playground } from './playground-process.js';

/** A page on the playground, with all that it was sent. */
export interface Visit {
  page: Page;
  url: string;
  /** Every message that came over the socket. */
  received: string[];
}

/**
 * One playground, browser and page for a whole file. The function that it gives opens a view. A
 * test fails if the page threw, broke its content policy, or asked another origin for anything,
 * unless that fault is `expected`.
 */
export function sharedPage(start: () => Promise<Playground>, expected?: RegExp) {
  let playground: Playground | undefined;
  let browser: Browser | undefined;
  let opening: Promise<Visit> | undefined;
  let isSpoilt = false;
  const faults: string[] = [];
  afterEach(() => expect(faults.splice(0).filter((it) => !expected?.test(it))).toEqual([]));
  afterAll(() => Promise.all([browser?.close(), playground?.stop()]));

  async function open(executablePath: string): Promise<Visit> {
    browser = await launchBrowser(executablePath);
    playground = await start();
    const { url } = playground;
    const page = await browser.newPage({
      viewport: { width: 1280, height: 800 },
      reducedMotion: 'reduce',
    });
    const received: string[] = [];
    const { origin } = new URL(url);
    const isOwn = (address: string) => address.replace('localhost', '127.0.0.1').startsWith(origin);
    page.setDefaultTimeout(45_000);
    page.on('websocket', (it) =>
      it.on('framereceived', ({ payload }) => received.push(`${payload}`)),
    );
    page.on('pageerror', (error) => faults.push(error.message));
    page.on('console', (line) => line.type() === 'error' && faults.push(line.text()));
    page.on('request', (it) => isOwn(it.url()) || faults.push(it.url()));
    await page.goto(url);
    return { page, url, received };
  }

  return async (context: TestContext, view: string): Promise<Visit> => {
    opening ??= open(needChromium(context));
    const visit = await opening;
    // A dialog that a failed test leaves open would make each later one wait in vain.
    context.onTestFailed(() => {
      isSpoilt = true;
    });
    if (isSpoilt) await visit.page.reload();
    isSpoilt = false;
    await goTo(visit.page, view);
    return visit;
  };
}

export async function goTo(page: Page, view: string): Promise<void> {
  await page.getByRole('navigation').getByRole('link', { name: view }).click();
  await page.getByRole('heading', { level: 1, name: view }).waitFor();
}

export function button(within: Page | Locator, name: string): Locator {
  return within.getByRole('button', { name, exact: true });
}

/** Waits until the element's text holds this. */
export async function shows(element: Locator, text: string | RegExp): Promise<void> {
  await expect.poll(() => element.innerText(), { timeout: 45_000 }).toMatch(text);
}

export function extensionRow(page: Page, name: string): Locator {
  return page.getByRole('rowgroup', { name, exact: true });
}

/** The document of the app in this place, inside the frame that stands between it and the page. */
export function appIn(place: Locator): FrameLocator {
  return place.locator('iframe').first().contentFrame().locator('iframe').contentFrame();
}

/** Finds a tool by the filter, and gives its panel. */
export async function openTool(page: Page, name: string): Promise<Locator> {
  await goTo(page, 'Tools');
  await page.getByLabel('Filter tools').fill(name);
  await page.getByRole('option').getByText(name, { exact: true }).first().click();
  return page.getByRole('region', { name, exact: true });
}

/** Fills in a tool's form and runs it. Gives the place of the result. */
export async function runTool(page: Page, name: string, fields: Record<string, string> = {}) {
  const panel = await openTool(page, name);
  for (const [label, value] of Object.entries(fields)) await panel.getByLabel(label).fill(value);
  await button(panel, 'Run').click();
  return panel.getByRole('region', { name: 'Result' });
}
