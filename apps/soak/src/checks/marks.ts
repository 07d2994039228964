export const TENANTS = ['north', 'south'] as const;
export type Tenant = (typeof TENANTS)[number];

/** The text that a tenant plants in its calls, and that servers print. */
export function markOf(tenant: Tenant): string {
  return `mark-of-${tenant}`;
}

/** The text around another tenant's mark, if there is one in what this tenant was shown. */
export function foreignMark(tenant: Tenant, shown: unknown): string | undefined {
  const foreign = new RegExp(`.{0,200}mark-of-(?!${tenant})\\w+`);
  const text = JSON.stringify(shown) ?? '';
  return text.includes('mark-of-') ? foreign.exec(text)?.[0] : undefined;
}
