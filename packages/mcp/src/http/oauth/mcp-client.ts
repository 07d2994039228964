import { lazyImport } from '@toolyard/sdk';

/** The MCP client is slow to load, and servers without OAuth never need it. */
export const loadMcpClient = lazyImport(() => import('@modelcontextprotocol/client'));
