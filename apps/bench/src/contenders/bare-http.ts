import { Agent, request as httpRequest, type OutgoingHttpHeaders } from 'node:http';
import type { Contender, Open } from '../trial/contender.js';

interface Result {
  tools?: { name: string }[];
}

const clientInfo = { name: 'toolyard', version: '0.0.0' };
const MODERN = '2026-07-28';
const MODERN_META = {
  'io.modelcontextprotocol/protocolVersion': MODERN,
  'io.modelcontextprotocol/clientInfo': clientInfo,
  'io.modelcontextprotocol/clientCapabilities': {},
  'io.modelcontextprotocol/logLevel': 'debug',
};

/** The least that a client can do: post on a kept-alive socket, and parse the answer. It checks nothing. */
export const open: Open = ({ url = '' }) => openBareHttp(url, url.includes(MODERN));

/** A call has the same body and headers as Toolyard's. */
export async function openBareHttp(url: string, isModern: boolean): Promise<Contender> {
  const { hostname, port, pathname: path } = new URL(url);
  const agent = new Agent({ keepAlive: true });
  const protocolVersion = isModern ? MODERN : '2025-11-25';
  const common: OutgoingHttpHeaders = {
    'user-agent': 'toolyard',
    'accept-encoding': 'gzip, br',
    accept: 'application/json, text/event-stream',
    'content-type': 'application/json',
    'mcp-protocol-version': protocolVersion,
  };
  const meta = isModern ? MODERN_META : {};
  let lastId = 0;

  function post(message: object, headers: OutgoingHttpHeaders): Promise<Result> {
    return new Promise((resolve, reject) => {
      httpRequest({ hostname, port, path, method: 'POST', agent, headers }, (response) => {
        const session = response.headers['mcp-session-id'];
        if (session) common['mcp-session-id'] = session;
        let text = '';
        response.setEncoding('utf8').on('data', (chunk: string) => {
          text += chunk;
        });
        response.on('end', () => {
          const json = text[0] === '{' ? text : text.slice(text.lastIndexOf('data:') + 5);
          resolve(json ? JSON.parse(json).result : {});
        });
      })
        .on('error', reject)
        .end(JSON.stringify(message));
    });
  }
  const headersOf = (method: string, name?: string): OutgoingHttpHeaders =>
    isModern ? { ...common, 'mcp-method': method, ...(name && { 'mcp-name': name }) } : common;
  const request = (method: string, params: object, headers = headersOf(method)) =>
    post({ jsonrpc: '2.0', id: ++lastId, method, params }, headers);

  if (!isModern) {
    await request('initialize', { protocolVersion, capabilities: {}, clientInfo });
    await post({ jsonrpc: '2.0', method: 'notifications/initialized' }, common);
  }
  return {
    list: async () => (await request('tools/list', { _meta: meta })).tools ?? [],
    async tool(_, name) {
      const headers = headersOf('tools/call', name);
      // A body is written at once, so one object serves every call.
      const _meta = { ...meta, progressToken: 0 };
      return (args) => {
        _meta.progressToken = lastId + 1;
        return request('tools/call', { name, arguments: args, _meta }, headers);
      };
    },
    close: async () => agent.destroy(),
  };
}
