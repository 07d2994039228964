import { type Browser, chromium } from 'playwright-core';
import { onTestFinished, type TestContext } from 'vitest';
import { needProgram } from './programs.js';

/** Starts a headless Chromium that makes no request of its own and ends with the test. */
export async function openBrowser(context: Pick<TestContext, 'skip'>): Promise<Browser> {
  const browser = await chromium.launch({
    executablePath:
      process.env.CHROMIUM_PATH ??
      needProgram(context, 'chromium', 'chromium-browser', 'google-chrome'),
    args: ['--disable-gpu', '--disable-quic', '--disable-background-networking'],
  });
  onTestFinished(() => browser.close());
  return browser;
}
