// Runs one framework's tool loop on the built packages, in a Node that is new enough for it.
import { registerHooks } from 'node:module';

const [framework, baseURL, server] = process.argv.slice(2);
registerHooks({
  resolve: (specifier, context, next) => next(specifier === 'ai' ? 'ai-7' : specifier, context),
});
const { ExtensionManager } = await import('@toolyard/core');
const { stdio } = await import('../../transport-stdio/dist/index.js');

const loops = {
  async 'AI SDK 7'(manager) {
    const { generateText, stepCountIs } = await import('ai');
    const { createOpenAICompatible } = await import('@ai-sdk/openai-compatible');
    const { aiSdkTools } = await import('../dist/ai-sdk.js');
    const model = createOpenAICompatible({ name: 'loopback', baseURL })('scripted');
    const tools = await aiSdkTools(manager);
    return (await generateText({ model, tools, prompt: 'Add', stopWhen: stepCountIs(5) })).text;
  },
  async 'AI SDK 7 with approval'(manager) {
    const { generateText, stepCountIs } = await import('ai');
    const { createOpenAICompatible } = await import('@ai-sdk/openai-compatible');
    const { aiSdkTools } = await import('../dist/ai-sdk.js');
    const model = createOpenAICompatible({ name: 'loopback', baseURL })('scripted');
    const tools = await aiSdkTools(manager, { needsApproval: true });
    const messages = [{ role: 'user', content: 'Add' }];
    const generate = () => generateText({ model, tools, messages, stopWhen: stepCountIs(5) });
    const { content, response } = await generate();
    const { approvalId, toolCall } = content.find(({ type }) => type === 'tool-approval-request');
    const answer = { type: 'tool-approval-response', approvalId, approved: true };
    messages.push(...response.messages, { role: 'tool', content: [answer] });
    return `${JSON.stringify(toolCall.input)} ${(await generate()).text}`;
  },
  async LangChain(manager) {
    const { createAgent } = await import('langchain');
    const { ChatOpenAI } = await import('@langchain/openai');
    const { langchainTools } = await import('../dist/langchain.js');
    const model = new ChatOpenAI({ model: 'scripted', apiKey: 'none', configuration: { baseURL } });
    const agent = createAgent({ model, tools: await langchainTools(manager) });
    const { messages } = await agent.invoke({ messages: [{ role: 'user', content: 'Add' }] });
    return messages.at(-1).content;
  },
};

const manager = new ExtensionManager({ transports: [stdio()] });
try {
  await manager.addExtension({
    type: 'stdio',
    name: 'demo',
    cmd: process.execPath,
    args: [server],
  });
  console.log(await loops[framework](manager));
} finally {
  await manager.close();
}
