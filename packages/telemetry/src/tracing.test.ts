import { context, propagation, SpanKind, SpanStatusCode } from '@opentelemetry/api';
import { AsyncLocalStorageContextManager } from '@opentelemetry/context-async-hooks';
import { W3CTraceContextPropagator } from '@opentelemetry/core';
import {
  BasicTracerProvider,
  InMemorySpanExporter,
  SimpleSpanProcessor,
} from '@opentelemetry/sdk-trace-base';
import { expect, onTestFinished, test } from 'vitest';
import { observed, SECRET } from '../test/observed.js';
import { tracing } from './tracing.js';

async function traced() {
  context.setGlobalContextManager(new AsyncLocalStorageContextManager().enable());
  propagation.setGlobalPropagator(new W3CTraceContextPropagator());
  onTestFinished(() => {
    context.disable();
    propagation.disable();
  });
  const exporter = new InMemorySpanExporter();
  const tracerProvider = new BasicTracerProvider({
    spanProcessors: [new SimpleSpanProcessor(exporter)],
  });
  const made = await observed([tracing({ tracerProvider })]);
  return {
    ...made,
    tracer: tracerProvider.getTracer('host'),
    spans: () => exporter.getFinishedSpans(),
  };
}

test('a call is a client span under the active one, and the extension gets its context', async () => {
  const { manager, tracer, spans } = await traced();
  const result = await tracer.startActiveSpan('turn', (span) =>
    manager.callTool('demo__echo', {}, { meta: { own: 1 } }).finally(() => span.end()),
  );
  const [call, turn] = spans();
  expect(call).toMatchObject({
    name: 'tools/call echo',
    kind: SpanKind.CLIENT,
    status: { code: SpanStatusCode.UNSET },
    parentSpanContext: { spanId: turn?.spanContext().spanId },
    attributes: {
      'mcp.method.name': 'tools/call',
      'gen_ai.tool.name': 'echo',
      'gen_ai.operation.name': 'execute_tool',
    },
  });
  const traceparent = `00-${turn?.spanContext().traceId}-${call?.spanContext().spanId}-01`;
  expect(result.structuredContent).toEqual({ meta: { own: 1, traceparent } });
});

test('a trace that arrives in _meta is continued', async () => {
  const { manager, spans } = await traced();
  const [traceId, spanId] = ['a'.repeat(32), 'b'.repeat(16)];
  await manager.callTool('demo__echo', {}, { meta: { traceparent: `00-${traceId}-${spanId}-01` } });
  expect(spans()[0]?.parentSpanContext).toMatchObject({ traceId, spanId });
});

test('failures set error.type and the status, with no secret', async () => {
  const { callAll, spans } = await traced();
  await callAll('demo__fail');
  await callAll('demo__reject');
  expect(spans()).toMatchObject([
    { attributes: { 'error.type': 'tool_error' }, status: { code: SpanStatusCode.ERROR } },
    {
      attributes: { 'error.type': '-32603', 'rpc.response.status_code': '-32603' },
      status: { code: SpanStatusCode.ERROR, message: expect.stringContaining('Bad key') },
    },
  ]);
  expect(spans()[1]?.status.message).not.toContain(SECRET);
});
