import { isJsonObject, type JsonObject, messageOf, ToolyardError } from '@toolyard/core';
import { withTimeout } from '@toolyard/core/timing';
import { fetchBytes } from '@toolyard/sdk/http';

const TIMEOUT_MS = 5000;
const MOST_BYTES = 2 ** 20;

/** The provider cannot be used. The message is for the operator, and says nothing about a token. */
export class ProviderError extends ToolyardError {
  constructor(message: string, cause?: unknown) {
    super('UNAVAILABLE', message, { cause });
  }
}

/** Makes one request of the provider. `body` is absent if the answer is no JSON object. */
export async function askProvider(
  url: string,
  init: { method?: string; headers?: Record<string, string>; body?: string } = {},
): Promise<{ ok: boolean; status: number; body: JsonObject | undefined }> {
  try {
    const { ok, status, bytes } = await withTimeout(TIMEOUT_MS, (signal) =>
      fetchBytes(new URL(url), {
        ...init,
        // The provider may close a kept connection just as it is used, and a code can be sent only once.
        headers: { accept: 'application/json', connection: 'close', ...init.headers },
        // A redirect could lead off https, or take the client's secret elsewhere.
        redirect: 'manual',
        environment: process.env,
        maxBytes: MOST_BYTES,
        signal,
      }),
    );
    return { ok, status, body: objectIn(bytes) };
  } catch (error) {
    throw new ProviderError(
      `The provider of gateway.oidc did not answer at ${url}: ${messageOf(error)}`,
      error,
    );
  }
}

function objectIn(bytes: Uint8Array): JsonObject | undefined {
  try {
    const value: unknown = JSON.parse(new TextDecoder().decode(bytes));
    return isJsonObject(value) ? value : undefined;
  } catch {
    // An error page in HTML is told by its status.
    return undefined;
  }
}
