import type { Caller, Transport } from '@toolyard/core';
import { contractTools, testTransport } from '@toolyard/sdk/testing';
import { describe, test } from 'vitest';
import { ports, sockets } from '../test/channels.js';
import { connectFrontend, type FrontendHandler, type FrontendTools } from './client/index.js';
import { frontend, frontendBridge } from './index.js';

describe.for([
  ['a MessagePort', ports],
  ['a WebSocket', sockets],
] as const)('over %s', ([, listen]) =>
  testTransport(
    test,
    async () => {
      const bridge = frontendBridge({ waitMs: 20_000 });
      const channels = await listen(bridge);
      // The channel is the host's to close. What must end are the extension and its calls in the UI.
      let running = 0;

      function openUi(caller?: Caller): void {
        const { channel, cut } = channels.open({ caller });
        const fixture = contractTools({
          toolsChanged: () => client.setTools(tools()),
          crash() {
            cut();
            openUi(caller);
          },
        });
        const tools = (): FrontendTools =>
          Object.fromEntries(
            fixture.list().map(({ name, description = '', inputSchema }) => {
              const run: FrontendHandler = async (args, call) => {
                if (name !== 'wait') return fixture.call(name, args, call);
                running++;
                return fixture.call(name, args, call).finally(() => running--);
              };
              return [name, name === 'extra' ? { description, inputSchema, run } : run];
            }),
          );
        const client = connectFrontend(channel, { extension: 'subject', tools: tools() });
      }
      openUi();
      const withUi = new Set<string>();

      const real = frontend({ bridge });
      const transport: Transport = {
        ...real,
        connect(config, context) {
          const id = context.owner?.id;
          if (id && !withUi.has(id)) openUi({ id });
          if (id) withUi.add(id);
          running++;
          context.defer(() => running--);
          return real.connect(config, context);
        },
      };
      const tools = contractTools({ toolsChanged() {}, crash() {} }).list();
      const config = { type: 'frontend', name: 'subject', tools };
      return { transport, config, running: () => running, dispose: channels.close };
    },
    { isolation: true },
  ),
);
