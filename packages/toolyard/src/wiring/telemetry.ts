import { type Middleware, parseSection } from '@toolyard/core';
import * as z from 'zod';

const section = z
  .strictObject(
    {
      logs: z
        .union(
          [z.boolean(), z.enum(['debug', 'info', 'warning', 'error'])],
          'write true, false, debug, info, warning or error',
        )
        .nullish(),
      traces: z.boolean('write true or false').nullish(),
    },
    'write a map with the keys logs and traces',
  )
  .default({});

/** The middleware that the `telemetry` section asks for, for the end of the chain. */
export async function buildTelemetry(raw: unknown): Promise<Middleware[]> {
  const { logs, traces } = parseSection('telemetry', section, raw);
  if (!logs && !traces) return [];
  const { jsonLogs, tracing } = await import('@toolyard/telemetry');
  const middleware = traces ? [tracing()] : [];
  if (!logs) return middleware;
  // Only what is attached hears the events of the extensions' first start.
  const logging: Middleware = (_call, next) => next();
  logging.attach = ({ manager }) => jsonLogs(manager, { level: logs === true ? 'info' : logs });
  return [...middleware, logging];
}
