// A host that starts the extension in its argument, and then says which signals it handles.
import { ExtensionManager } from '@toolyard/core';
import { stdio } from '../dist/index.js';

await new ExtensionManager({ transports: [stdio()] }).addExtension(JSON.parse(process.argv[2]));
console.log(['SIGINT', 'SIGTERM', 'SIGHUP'].filter((name) => process.listenerCount(name) > 0));
