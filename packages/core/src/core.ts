import type { GuardedViews } from './catalog/guarded-views.js';
import type { Registry } from './lifecycle/registry.js';
import type { Links } from './requests/links.js';
import type { Requests } from './requests/requests.js';
import type { Services } from './services.js';

/** One manager's extensions, views and requests, on which calls, reads and `use` work. */
export interface Core {
  readonly services: Services;
  readonly registry: Registry;
  readonly views: GuardedViews;
  readonly requests: Requests;
  readonly links: Links;
}
