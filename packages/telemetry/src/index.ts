export {
  type CallRecord,
  type CallRecordOptions,
  type CallRecords,
  callRecords,
} from './call-records.js';
export { type JsonLogOptions, jsonLogs } from './json-logs.js';
export {
  type PrometheusMetrics,
  type PrometheusOptions,
  prometheusMetrics,
} from './metrics/prometheus-metrics.js';
export { type TracingOptions, tracing } from './tracing.js';
