import type { Page } from 'playwright-core';
import { button, shows } from './shared-page.js';

/** Has the tab act as a caller. The fields that are not given are cleared. */
export async function actAs(page: Page, fields: Record<string, string>): Promise<void> {
  await button(page, 'Act as a caller').click();
  const dialog = page.getByRole('dialog', { name: 'Act as a caller' });
  for (const label of ['Id', 'Tenant', 'Roles', 'Session']) {
    await dialog.getByLabel(label, { exact: true }).fill(fields[label] ?? '');
  }
  await page.keyboard.press('Enter');
  // Until it has gone, the page may be the last caller's, who can have the same id.
  await dialog.waitFor({ state: 'detached' });
  await shows(page.getByRole('region', { name: 'Acting as a caller' }), `Acting as ${fields.Id}`);
  await page.getByRole('heading', { level: 1 }).waitFor();
}

export async function backToHost(page: Page): Promise<void> {
  await button(page, 'Back to the host').click();
  await page.getByRole('region', { name: 'Acting as a caller' }).waitFor({ state: 'detached' });
}
