// Connects with the saved login, says so, and makes five calls at once when its input ends.
import { text } from 'node:stream/consumers';
import { ExtensionManager } from '@toolyard/core';
import { fileSecretStore } from '@toolyard/sdk/node';
import { streamableHttp } from '../dist/index.js';

const [uri, secretsFile] = process.argv.slice(2);
const manager = new ExtensionManager({
  transports: [streamableHttp()],
  secrets: fileSecretStore(secretsFile),
});
await manager.addExtension({ type: 'streamable_http', name: 'web', uri });
console.log('ready');
await text(process.stdin);
const results = await Promise.all(
  [...'abcde'].map((text) => manager.callTool('web__echo', { text })),
);
console.log(results.map((result) => result.content[0].text).join(''));
await manager.close();
