import { type BuiltSection, defineSection } from '@toolyard/sdk/sections';
import * as z from 'zod';
import { jsonLogs } from './json-logs.js';
import { tracing } from './tracing.js';

const settings = z.strictObject(
  {
    logs: z
      .union(
        [z.boolean(), z.enum(['debug', 'info', 'warning', 'error'])],
        'write true, false, debug, info, warning or error',
      )
      .nullish()
      .describe('Writes JSON lines to stderr from this level up; true is info. Default false.'),
    traces: z
      .boolean('write true or false')
      .nullish()
      .describe('Makes an OpenTelemetry span for each call. Default false.'),
  },
  'write a map with the keys logs and traces',
);

/** The `telemetry` section. Its middleware is for the end of the chain, and `commit` starts its log. */
export const telemetrySection = defineSection({
  name: 'telemetry',
  schema: settings.prefault({}).describe('Switches on JSON logs and OpenTelemetry spans.'),
  build({ logs, traces }): BuiltSection {
    let log: { close(): void } | undefined;
    return {
      middleware: traces ? [tracing()] : [],
      commit(manager) {
        if (logs) log = jsonLogs(manager, { level: logs === true ? 'info' : logs });
      },
      close: () => log?.close(),
    };
  },
});
