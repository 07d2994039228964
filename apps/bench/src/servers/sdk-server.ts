import { StdioServerTransport } from '@modelcontextprotocol/sdk/server/stdio.js';
import { sdkEcho } from './sdk-echo.js';

await sdkEcho().connect(new StdioServerTransport());
