import { fileURLToPath } from 'node:url';
import { loadConfig, parseConfig } from '@toolyard/config';
import { messageOf } from '@toolyard/core';
import { systemSecretStore } from '@toolyard/store-keyring';
import { prometheusMetrics } from '@toolyard/telemetry';
import { frontendBridge } from '@toolyard/transport-frontend';
import { createApi } from './api/api.js';
import { OpenApps } from './apps/open-apps.js';
import { Conversations } from './chat/conversations.js';
import { RolloutDemo } from './demos/rollout-demo.js';
import { Exporter } from './export/exporter.js';
import { LastingRequests } from './http/lasting-requests.js';
import { listen } from './http/listen.js';
import { LoginRelays } from './http/login-relays.js';
import { serveSocket } from './http/serve-socket.js';
import { PythonSample } from './samples/python-sample.js';
import { RefusedSamples } from './samples/refused-samples.js';
import { sampleSetup } from './samples/sample-setup.js';
import { Masker } from './secrets/masker.js';
import { Activity } from './state/activity.js';
import { BackgroundTasks } from './state/background-tasks.js';
import { Capabilities } from './state/capabilities.js';
import { ChatEndpoint } from './state/chat-endpoint.js';
import { Entries } from './state/entries.js';
import { Feed } from './state/feed.js';
import { Questions } from './state/questions.js';
import { RolloutHistory } from './state/rollout-history.js';
import { assemble } from './wiring/assemble.js';
import { scratchHome, userHome } from './wiring/homes.js';

/** What the command line chooses. */
export interface PlaygroundOptions {
  /** The absolute path of the user's config. Default: the samples. */
  config?: string;
  /** 0 takes any free port. */
  port: number;
  workingDirectory: string;
}

/** Starts the extensions and the page's server. If that fails, nothing is left running. */
export async function startPlayground(
  options: PlaygroundOptions,
): Promise<{ url: string; close(): Promise<void> }> {
  const cleanups: (() => unknown)[] = [];
  const close = async (): Promise<void> => {
    for (const cleanup of cleanups.splice(0).reverse()) {
      try {
        await cleanup();
      } catch (error) {
        console.error(`Something could not be stopped: ${messageOf(error)}`);
      }
    }
  };
  try {
    return { url: await start(options, (cleanup) => cleanups.push(cleanup)), close };
  } catch (error) {
    await close();
    throw error;
  }
}

async function start(
  { config: file, port, workingDirectory }: PlaygroundOptions,
  defer: (cleanup: () => unknown) => void,
): Promise<string> {
  const scratch = await scratchHome(defer);
  const capabilities = new Capabilities();
  const reading = { workingDirectory, builtins: [] };
  const { config, standAlone, lock } = file
    ? { config: await loadConfig(file, reading), standAlone: undefined, lock: undefined }
    : await sampleSetup(scratch, capabilities, defer);
  const home = file ? await userHome(file, config, defer) : scratch;

  const masker = new Masker();
  for (const key of home.keys ?? []) masker.conceal(key);
  const questions = new Questions(masker);
  const bridge = frontendBridge();
  const host = {
    workingDirectory,
    bridge,
    ask: questions.approve,
    elicit: questions.elicit,
    watch: questions.watch,
  };
  // The samples and demos ask OSV nothing. Whatever the user brings is looked up there as usual.
  const asksOsv = (name: string): boolean => file !== undefined || entries.isFromPage(name);
  const yard = await assemble(config, home, { ...host, asksOsv });
  defer(() => yard.manager.close());
  if (lock) yard.protections.useLock(lock);
  // The user's guards could spoil a demo, and a demo must leave nothing in the user's state.
  const demoYard = file
    ? await assemble(parseConfig({ extensions: {} }), scratch, { ...host, asksOsv: () => false })
    : yard;
  defer(() => demoYard.manager.close());

  const yards = [...new Set([yard, demoYard])];
  const activity = new Activity(masker);
  for (const { manager } of yards) {
    masker.follow(manager);
    activity.follow(manager);
    questions.follow(manager);
  }
  const entries = new Entries(yard.manager, config, masker, { ...reading, types: yard.ownTypes });
  const exporter = new Exporter({
    ...{ config, yard, entries, masker, file, workingDirectory, standAlone },
    baseFolder: home.baseFolder,
    secretStore: file ? home.secrets : systemSecretStore(),
  });
  const chat = await ChatEndpoint.of(yard, config, masker);
  const conversations = new Conversations(masker);
  defer(() => conversations.stop());
  const rollouts = new RolloutHistory(yards);
  const rolloutDemo = new RolloutDemo(demoYard, entries);
  defer(() => rolloutDemo.stopTraffic());
  const relays = new LoginRelays();
  defer(() => relays.close());
  const parts = { file, yard, demoYard, entries, masker, activity, questions, capabilities };
  const pythonSample = file ? undefined : new PythonSample(yard.manager, entries, capabilities);
  const refusedSamples = file
    ? undefined
    : new RefusedSamples(yard.manager, ['locked', 'sandboxed']);
  const context = {
    ...parts,
    relays,
    apps: new OpenApps(),
    tasks: new BackgroundTasks(yard.manager, masker, questions.elicit),
    exporter,
    pythonSample,
    refusedSamples,
    chat,
    conversations,
    rollouts,
    rolloutDemo,
  };
  const feed = new Feed(context);
  defer(() => feed.close());

  const api = createApi(context);
  const lasting = new LastingRequests();
  const server = await listen({
    port,
    pageFolder: fileURLToPath(new URL('./page', import.meta.url)),
    metrics: prometheusMetrics(yard.manager),
    framePolicy: (id) => context.apps.policyOf(id),
    onSocket: (socket, request) =>
      serveSocket(socket, request, { api, feed, bridge, masker, lasting }),
  });
  defer(() => server.close());

  // The samples save no lists, and their lock is yet to be made.
  const marked = file ? await yard.protections.marked(config.extensions) : config.extensions;
  void yard.manager
    .addExtensions([...marked, ...config.invalid])
    .then((outcomes) => pythonSample?.settle(outcomes));
  void yard.plugins?.start();
  void capabilities.refresh();
  return server.url;
}
