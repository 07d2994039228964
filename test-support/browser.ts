import { type Browser, chromium } from 'playwright-core';
import { onTestFinished, type TestContext } from 'vitest';
import { needProgram } from './programs.js';

/** The path of a Chromium. The headless shell comes first, as it needs a third of the time. */
export function needChromium(context: Pick<TestContext, 'skip'>): string {
  const names = ['chromium-headless-shell', 'chromium', 'chromium-browser', 'google-chrome'];
  return process.env.CHROMIUM_PATH ?? needProgram(context, ...names);
}

/** Starts a headless Chromium that makes no request of its own. */
export function launchBrowser(executablePath: string): Promise<Browser> {
  const args = ['--disable-gpu', '--disable-quic', '--disable-background-networking'];
  return chromium.launch({ executablePath, args });
}

/** Starts a browser that ends with the test. */
export async function openBrowser(context: Pick<TestContext, 'skip'>): Promise<Browser> {
  const browser = await launchBrowser(needChromium(context));
  onTestFinished(() => browser.close());
  return browser;
}
