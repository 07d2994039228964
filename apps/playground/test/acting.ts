import type { Page } from 'playwright-core';
import { button, shows } from './shared-page.js';

/** Has the tab act as a caller. The fields that are not given are cleared. */
export async function actAs(page: Page, fields: Record<string, string>): Promise<void> {
  await button(page, 'Act as a caller').click();
  for (const label of ['Id', 'Tenant', 'Roles', 'Session']) {
    await page
      .getByRole('dialog')
      .getByLabel(label, { exact: true })
      .fill(fields[label] ?? '');
  }
  await page.keyboard.press('Enter');
  await shows(page.getByRole('region', { name: 'Acting as a caller' }), `Acting as ${fields.Id}`);
  await page.getByRole('heading', { level: 1 }).waitFor();
}

export async function backToHost(page: Page): Promise<void> {
  await button(page, 'Back to the host').click();
  await page.getByRole('region', { name: 'Acting as a caller' }).waitFor({ state: 'detached' });
}
