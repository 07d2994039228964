import { prometheusMetrics } from '@toolyard/telemetry';
import type { Service } from '../service.js';

/** The manager's metrics, and the gateway's own after them. */
export class GatewayMetrics {
  readonly #service: Service;
  readonly #ofManager: ReturnType<typeof prometheusMetrics>;
  readonly #responses = new Map<number, number>();

  constructor(service: Service) {
    this.#service = service;
    this.#ofManager = prometheusMetrics(service.manager);
  }

  get contentType(): string {
    return this.#ofManager.contentType;
  }

  countResponse(status: number): void {
    this.#responses.set(status, (this.#responses.get(status) ?? 0) + 1);
  }

  text(): string {
    const { memoryBytes, diskBytes, losses } = this.#service.backlog;
    const own = [
      '# HELP toolyard_gateway_sessions Open sessions, subscription streams and calls that wait for input.',
      '# TYPE toolyard_gateway_sessions gauge',
      `toolyard_gateway_sessions ${this.#service.sessionLimit.open}`,
      '# HELP toolyard_gateway_responses_total Responses of the MCP endpoint, by HTTP status.',
      '# TYPE toolyard_gateway_responses_total counter',
      ...[...this.#responses].map(
        ([status, count]) => `toolyard_gateway_responses_total{status="${status}"} ${count}`,
      ),
      '# HELP toolyard_gateway_unread_bytes What waits for clients to read it, by where it is kept.',
      '# TYPE toolyard_gateway_unread_bytes gauge',
      `toolyard_gateway_unread_bytes{place="memory"} ${memoryBytes}`,
      `toolyard_gateway_unread_bytes{place="disk"} ${diskBytes}`,
      '# HELP toolyard_gateway_dropped_total Notices, results and clients given up because they were not read or did not read.',
      '# TYPE toolyard_gateway_dropped_total counter',
      ...Object.entries(losses.total).map(
        ([kind, count]) => `toolyard_gateway_dropped_total{kind="${kind}"} ${count}`,
      ),
    ];
    return `${this.#ofManager.text()}${own.join('\n')}\n`;
  }

  close(): void {
    this.#ofManager.close();
  }
}
