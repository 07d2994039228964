import { readFile } from 'node:fs/promises';
import { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js';
import { APPS } from '@toolyard/mcp/protocol';
import * as z from 'zod';
import { samplePath } from './paths.js';

const BOARD = 'ui://shop/board.html';
const ORDERS = [
  { email: 'orders@example.com', customer_id: 'C-17', order_id: 'O-1042', total: 84.5, days: 2 },
  { email: 'office@example.org', customer_id: 'C-23', order_id: 'O-1043', total: 19, days: 5 },
];

function find(field: 'email' | 'customer_id' | 'order_id', value: string) {
  const order = ORDERS.find((each) => each[field] === value);
  if (order) return order;
  throw new Error(`No ${field} is "${value}". Try ${ORDERS.map((it) => it[field]).join(' or ')}.`);
}

function answer(structuredContent: Record<string, unknown>) {
  const text = JSON.stringify(structuredContent);
  return { content: [{ type: 'text' as const, text }], structuredContent };
}

/** An MCP App, the tool that shows it, and a tool that only the app is meant to call. */
function addBoard(server: McpServer, refunded: ReadonlySet<string>): void {
  const { mimeType } = APPS;
  const annotations = { readOnlyHint: true };
  const rows = () =>
    answer({ rows: ORDERS.map((order) => ({ ...order, refunded: refunded.has(order.order_id) })) });
  server.registerResource('board', BOARD, { mimeType }, async () => ({
    contents: [{ uri: BOARD, mimeType, text: await readFile(samplePath('board.html'), 'utf8') }],
  }));
  server.registerTool(
    'show_board',
    {
      description: 'Shows the user all orders on a board with buttons.',
      annotations,
      _meta: { ui: { resourceUri: BOARD } },
    },
    rows,
  );
  server.registerTool(
    'refresh_board',
    {
      description: "Gives the board's rows again.",
      annotations,
      _meta: { ui: { visibility: ['app'] } },
    },
    rows,
  );
}

/** Gives a maker of servers for one shop. Each tool's output feeds another, so they can be planned. */
export function createShop(): () => McpServer {
  const refunded = new Set<string>();
  const annotations = { readOnlyHint: true };
  const byOrder = { order_id: z.string().describe('Such as O-1042.') };
  return () => {
    const server = new McpServer({ name: 'shop', version: '1.0.0' });
    server.registerTool(
      'find_customer',
      {
        description: 'Finds a customer by email address.',
        inputSchema: { email: z.string().describe('Such as orders@example.com.') },
        outputSchema: { customer_id: z.string() },
        annotations,
      },
      ({ email }) => answer({ customer_id: find('email', email).customer_id }),
    );
    server.registerTool(
      'latest_order',
      {
        description: 'Gives the most recent order of a customer.',
        inputSchema: { customer_id: z.string().describe('Such as C-17.') },
        outputSchema: { order_id: z.string() },
        annotations,
      },
      ({ customer_id }) => answer({ order_id: find('customer_id', customer_id).order_id }),
    );
    server.registerTool(
      'track_parcel',
      {
        description: 'Says in how many days the parcel of an order will be delivered.',
        inputSchema: byOrder,
        outputSchema: { days_left: z.number() },
        annotations,
        _meta: { 'toolyard/needs': { order_id: 'shop.latest_order.order_id' } },
      },
      ({ order_id }) => answer({ days_left: find('order_id', order_id).days }),
    );
    server.registerTool(
      'get_invoice',
      {
        description: 'Gives the amount that was billed for an order.',
        inputSchema: byOrder,
        outputSchema: { total: z.number(), refunded: z.boolean() },
        annotations,
      },
      ({ order_id }) =>
        answer({ total: find('order_id', order_id).total, refunded: refunded.has(order_id) }),
    );
    server.registerTool(
      'refund_order',
      {
        description: 'Pays the money for an order back. Each call needs approval.',
        inputSchema: byOrder,
        annotations: { destructiveHint: true },
      },
      ({ order_id }) => {
        const { total } = find('order_id', order_id);
        refunded.add(order_id);
        return answer({ paid_back: total });
      },
    );
    addBoard(server, refunded);
    return server;
  };
}
