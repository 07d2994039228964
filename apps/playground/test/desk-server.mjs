// A server whose tools, resources and prompts are named after its process, so no two instances agree.
import { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js';
import { StdioServerTransport } from '@modelcontextprotocol/sdk/server/stdio.js';

const desk = `desk${process.pid}`;
const mcp = new McpServer({ name: 'desk', version: '1' });
const say = (text) => ({ content: [{ type: 'text', text }] });

for (const name of ['which', 'sign', `only_${desk}`]) mcp.registerTool(name, {}, () => say(desk));
mcp.registerTool('ask', {}, async () => {
  const requestedSchema = { type: 'object', properties: {} };
  return say((await mcp.server.elicitInput({ message: 'Go on?', requestedSchema })).action);
});
mcp.registerResource(`paper_${desk}`, `desk://${desk}`, {}, ({ href }) => ({
  contents: [{ uri: href, text: `The paper of ${desk}` }],
}));
mcp.registerPrompt(`letter_${desk}`, {}, () => ({
  messages: [{ role: 'user', content: { type: 'text', text: `The letter of ${desk}` } }],
}));

await mcp.connect(new StdioServerTransport());
