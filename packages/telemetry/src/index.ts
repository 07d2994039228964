export {
  type CallRecord,
  type CallRecords,
  type CallRecordsOptions,
  callRecords,
} from './call-records.js';
export { type JsonLogsOptions, jsonLogs } from './json-logs.js';
export {
  type PrometheusMetrics,
  type PrometheusMetricsOptions,
  prometheusMetrics,
} from './metrics/prometheus-metrics.js';
export { telemetrySection } from './telemetry-section.js';
export { type TracingOptions, tracing } from './tracing.js';
