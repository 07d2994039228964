import {
  type CallContext,
  type ConnectContext,
  isJsonObject,
  type JsonObject,
  LOG_LEVELS,
  type LogEntry,
  type LogLevel,
} from '@toolyard/core';
import { parseJson } from '@toolyard/core/json';
import { z } from 'zod';
import type { PluginManifest } from '../manifest/manifest.js';

const level = z.enum(LOG_LEVELS);

const metric = z.object({
  name: z.string().min(1),
  value: z.number(),
  kind: z.enum(['counter', 'gauge', 'histogram']).default('counter'),
  labels: z.record(z.string(), z.coerce.string()).optional(),
});

const progress = z.object({
  progress: z.number(),
  total: z.number().optional(),
  message: z.string().optional(),
});

/** Turns what a plugin prints and reports into the manager's events. */
export class Reports {
  constructor(
    private readonly manifest: PluginManifest,
    private readonly context: ConnectContext,
  ) {}

  /** A line that is a JSON object keeps its level and fields. */
  printed(line: string, stream: string, call: CallContext | undefined): void {
    const logger = `${this.manifest.name}:${stream}`;
    const data = parseObject(line);
    const message = data?.message ?? data?.msg;
    this.#log(
      {
        level: levelOf(data?.level),
        message: typeof message === 'string' ? message : line,
        logger,
        ...(data && { data }),
      },
      call,
    );
  }

  notified(method: string, params: JsonObject, call: CallContext | undefined): void {
    const { name, version } = this.manifest;
    if (method === 'log') {
      const { message, data } = params;
      const entry = { level: levelOf(params.level), message: String(message), logger: name };
      this.#log(data === undefined ? entry : { ...entry, data }, call);
    } else if (method === 'output') {
      for (const line of String(params.text).split(/\r?\n/)) {
        if (line !== '') this.printed(line, 'stdout', call);
      }
    } else if (method === 'metric') {
      const { data } = metric.safeParse(params);
      if (data) this.context.metric({ ...data, labels: { ...data.labels, plugin: name, version } });
      else this.#ignored('a metric needs a name and a number');
    } else if (method === 'progress') {
      const { data } = progress.safeParse(params);
      if (data) call?.notify({ type: 'progress', ...data });
      else this.#ignored('progress needs a number');
    }
  }

  #ignored(why: string): void {
    const message = `A report was ignored: ${why}.`;
    this.context.log({ level: 'warning', message, logger: this.manifest.name });
  }

  #log(entry: LogEntry, call: CallContext | undefined): void {
    if (call) call.notify({ type: 'log', ...entry });
    else this.context.log(entry);
  }
}

function levelOf(given: unknown): LogLevel {
  const word = String(given).toLowerCase();
  return word === 'warn' ? 'warning' : (level.safeParse(word).data ?? 'info');
}

function parseObject(line: string): JsonObject | undefined {
  try {
    const value: unknown = line.startsWith('{') && parseJson(line);
    return isJsonObject(value) ? value : undefined;
  } catch {
    return undefined; // It is logged as text.
  }
}
