import type { Context, Span, Tracer } from '@opentelemetry/api';
import {
  type Attachment,
  type JsonObject,
  type Middleware,
  messageOf,
  type Next,
  type ToolCall,
  type ToolResult,
  ToolyardError,
} from '@toolyard/core';
import { lazyImport } from '@toolyard/sdk';

const loadApi = lazyImport(() => import('@opentelemetry/api'));

/** Where spans go. */
export interface TracingOptions {
  /** An OpenTelemetry `TracerProvider`. Default: the one that is registered globally. */
  tracerProvider?: { getTracer(name: string): unknown };
}

type Api = typeof import('@opentelemetry/api');

/**
 * Makes a client span for each call that it wraps, by OpenTelemetry's conventions for MCP, and passes
 * the trace on in the request's `_meta`. Without `@opentelemetry/api` it warns once and does nothing.
 */
export function tracing(options: TracingOptions = {}): Middleware {
  let attachment: Attachment | undefined;
  let loading: Promise<{ api: Api; tracer: Tracer } | undefined> | undefined;

  async function load() {
    try {
      const api = await loadApi();
      // The option's type is loose so that this package's types need no optional peer.
      const tracer = (options.tracerProvider ?? api.trace).getTracer(
        '@toolyard/telemetry',
      ) as Tracer;
      return { api, tracer };
    } catch (cause) {
      if (cause instanceof ToolyardError) {
        loading = undefined;
        attachment?.warn(`A call is not traced. ${cause.message}`);
      } else {
        attachment?.warn(`Calls are not traced: install @opentelemetry/api. ${messageOf(cause)}`);
      }
      return undefined;
    }
  }

  async function run(call: ToolCall, next: Next): Promise<ToolResult> {
    loading ??= load();
    const loaded = await loading;
    if (!loaded) return next();
    const { api, tracer } = loaded;
    const parent = parentOf(api, call.meta);
    const attributes = {
      'mcp.method.name': 'tools/call',
      'gen_ai.operation.name': 'execute_tool',
      'gen_ai.tool.name': call.tool.originalName,
      'toolyard.extension': call.tool.extension,
      'toolyard.tool': call.name,
      'toolyard.request.id': call.id,
    };
    const name = `tools/call ${call.tool.originalName}`;
    const span = tracer.startSpan(name, { kind: api.SpanKind.CLIENT, attributes }, parent);
    const context = api.trace.setSpan(parent, span);
    const meta = { ...call.meta };
    api.propagation.inject(context, meta);
    try {
      const result = await api.context.with(context, () => next({ meta }));
      if (result.isError) fail(api, span, 'tool_error');
      return result;
    } catch (error) {
      const known = error instanceof ToolyardError ? error : undefined;
      const rpcCode = known?.details?.rpcCode;
      if (rpcCode !== undefined) span.setAttribute('rpc.response.status_code', String(rpcCode));
      const message = attachment?.manager.redact(messageOf(error));
      fail(api, span, String(rpcCode ?? known?.code ?? '_OTHER'), message);
      throw error;
    } finally {
      span.end();
    }
  }

  return Object.assign(run, {
    attach(given: Attachment) {
      attachment = given;
    },
  });
}

/** The trace that came with the request, as through a gateway, unless a span of it is active here. */
function parentOf(api: Api, meta: JsonObject | undefined): Context {
  const active = api.context.active();
  if (!meta) return active;
  const texts = Object.entries(meta).filter(([, value]) => typeof value === 'string');
  const remote = api.propagation.extract(active, Object.fromEntries(texts));
  const traceOf = (context: Context) => api.trace.getSpanContext(context)?.traceId;
  return traceOf(active) !== undefined && traceOf(active) === traceOf(remote) ? active : remote;
}

function fail(api: Api, span: Span, type: string, message?: string): void {
  span.setAttribute('error.type', type);
  span.setStatus({ code: api.SpanStatusCode.ERROR, message });
}
