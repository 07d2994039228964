import { isSecret } from '../secrets/is-secret.js';
import { innerServices, type Services } from '../services.js';
import type { Request } from './requests.js';

/** Has what is said about a request masked with the secrets of this instance and of its own headers. */
export function routeTo(request: Request, extension: string, services: Services): void {
  const { headers } = request.options;
  request.services = headers ? innerServices(services, extension) : services;
  if (!headers) return;
  for (const [name, value] of Object.entries(headers)) {
    if (!isSecret(name, value)) continue;
    // A server may quote the token without its scheme.
    for (const secret of [value, value.replace(/^\w+ +/, '')])
      request.services.redactor.conceal(secret.trim());
  }
}
