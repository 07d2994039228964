// Runs the tool loop of AI SDK 7 on the built packages, in a Node that is new enough for it.
import { registerHooks } from 'node:module';

const [baseURL, server] = process.argv.slice(2);
registerHooks({
  resolve: (specifier, context, next) => next(specifier === 'ai' ? 'ai-7' : specifier, context),
});
const { generateText, stepCountIs } = await import('ai');
const { createOpenAICompatible } = await import('@ai-sdk/openai-compatible');
const { ExtensionManager } = await import('@toolyard/core');
const { stdio } = await import('../../transport-stdio/dist/index.js');
const { aiSdkTools } = await import('../dist/ai-sdk.js');

const manager = new ExtensionManager({ transports: [stdio()] });
try {
  await manager.addExtension({
    type: 'stdio',
    name: 'demo',
    cmd: process.execPath,
    args: [server],
  });
  const model = createOpenAICompatible({ name: 'loopback', baseURL })('scripted');
  const tools = await aiSdkTools(manager, { needsApproval: true });
  const messages = [{ role: 'user', content: 'Add' }];
  const generate = () => generateText({ model, tools, messages, stopWhen: stepCountIs(5) });
  const { content, steps } = await generate();
  const { approvalId, toolCall } = content.find(({ type }) => type === 'tool-approval-request');
  const answer = { type: 'tool-approval-response', approvalId, approved: true };
  messages.push(...steps.flatMap(({ response }) => response.messages));
  messages.push({ role: 'tool', content: [answer] });
  console.log(JSON.stringify(toolCall.input), (await generate()).text);
} finally {
  await manager.close();
}
