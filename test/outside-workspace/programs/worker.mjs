// For `workerd test`: core and the HTTP transport, with the entries of the binding ENTRIES.
import { ExtensionManager } from '@toolyard/core';
import { streamableHttp } from '@toolyard/transport-http';
import { callOverHttp } from './calls.mjs';

export default {
  async test(_controller, env) {
    const manager = new ExtensionManager({ transports: [streamableHttp()] });
    await manager.addExtensions(env.ENTRIES);
    const report = await callOverHttp(manager);
    await manager.close();
    console.log(JSON.stringify(report));
  },
};
