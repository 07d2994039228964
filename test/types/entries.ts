// One entry, checked against its transport's fields with core and the SDK alone. It is never run.
import type { CommonConfig, ExtensionConfig, ExtensionManager, Transport } from '@toolyard/core';
import { defineEntry, defineTransport, type EntryFields } from '@toolyard/sdk';
import { type StdioConfig, stdio } from '@toolyard/transport-stdio';
import { z } from 'zod';

declare const manager: ExtensionManager;
declare const connect: Transport['connect'];
declare const ours: StdioConfig & CommonConfig;

manager.addExtension(ours);
manager.addExtensions([ours]);

// What has a default may be left out, and `args` takes numbers, as the schema does.
manager.addExtension(defineEntry(stdio(), { name: 'a', cmd: 'npx' }));
defineEntry(stdio(), { name: 'a', cmd: 'npx', args: [8080], lazy: true }) satisfies ExtensionConfig;
// @ts-expect-error `cmd` is text.
defineEntry(stdio(), { name: 'a', cmd: 42 });
// @ts-expect-error `cmd` is required.
defineEntry(stdio(), { name: 'a' });
// @ts-expect-error There is no such field.
defineEntry(stdio(), { name: 'a', cmd: 'npx', agrs: [] });
// @ts-expect-error The manager needs a name.
manager.addExtension(defineEntry(stdio(), { cmd: 'npx' }));

const config = z.object({ uri: z.string(), port: z.string().transform(Number).default(80) });
const theirs = defineTransport({ type: 'websocket', config, connect });
manager.addExtension(defineEntry(theirs, { name: 'a', uri: 'ws://a', port: '81' }));
// @ts-expect-error The schema takes text, although `connect` gets a number.
defineEntry(theirs, { uri: 'ws://a', port: 81 });
// @ts-expect-error A common field is checked too.
defineEntry(theirs, { uri: 'ws://a', timeout: '5s' });
// @ts-expect-error `uri` is required.
export const fields: EntryFields<typeof theirs> = { port: '81' };

const byHand = { apiVersion: 1, type: 'websocket', config, connect } as const;
defineEntry(byHand, { uri: 'ws://a', port: '81' });
// @ts-expect-error A transport needs no `defineTransport` to be checked.
defineEntry(byHand, { uri: 7 });

const bare = defineTransport({ type: 'clock', config: z.object({}), connect });
defineEntry(bare, { name: 'a', lazy: true });
// @ts-expect-error It has no fields of its own.
defineEntry(bare, { name: 'a', zone: 'UTC' });

declare const plain: Transport;
defineEntry(plain, { name: 'a', anything: 1 });
