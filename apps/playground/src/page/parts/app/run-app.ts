import './no-eval.js';
import type { CallToolResult, Tool } from '@modelcontextprotocol/client';
import { AppBridge, PostMessageTransport } from '@modelcontextprotocol/ext-apps/app-bridge';
import type { AppCall } from '../../../server/chat/steps.js';
import type { Link, ResultOf } from '../../link/link.js';
import { watchTheme } from '../../shell/theme.js';
import { type Surroundings, serveRequests } from './app-requests.js';
import { hostContext, MOST_HEIGHT } from './host-context.js';

const START_SECONDS = 10;
const TEARDOWN_MS = 10_000;
const HOST = { name: 'toolyard-playground', version: '1.0.0' };
const ABILITIES = {
  serverTools: {},
  serverResources: {},
  openLinks: {},
  logging: {},
  message: { text: {} },
  updateModelContext: { text: {}, structuredContent: {} },
};

/** Where an app is shown, and what hears how it goes. */
export interface Stage extends Surroundings {
  place: HTMLElement;
  /** Says why the app has not started yet, or with nothing that it has. */
  showDelay(reason: string | undefined): void;
  /** The app has asked to be closed, or the server has closed it. */
  onEnd(reason: string): void;
}

/** Runs an app that the server has opened. The function that it gives tears the app down. */
export function runApp(link: Link, app: ResultOf<'openApp'>, call: AppCall, stage: Stage) {
  const frame = document.createElement('iframe');
  frame.title = `The app of ${call.tool}`;
  frame.sandbox.add('allow-scripts', 'allow-same-origin', 'allow-forms');
  frame.src = app.frameUrl;
  stage.place.append(frame);
  const proxy = frame.contentWindow;
  if (!proxy) throw new Error('The app has no place on the page.');

  let width = frame.clientWidth;
  const context = () => ({ ...hostContext(width), toolInfo: { tool: app.tool as Tool } });
  const abilities = { ...ABILITIES, sandbox: { csp: app.domains } };
  const bridge = new AppBridge(null, HOST, abilities, { hostContext: context() });
  let phase: 'loading' | 'starting' | 'running' | 'ended' = 'loading';
  serveRequests(bridge, link, app.id, stage);
  bridge.onerror = ({ message }) => stage.log('error', message);

  const update = (): void => {
    // A view that is out of sight has no width.
    width = frame.clientWidth || width;
    if (phase === 'running') bridge.setHostContext(context());
  };
  const resizes = new ResizeObserver(update);
  resizes.observe(frame);
  const unwatch = watchTheme(update);
  const timer = setTimeout(() => {
    const reason =
      phase === 'loading'
        ? `Its frame has not loaded. The browser must reach the playground at ${new URL(app.frameUrl).origin} too.`
        : 'It has not sent ui/initialize and ui/notifications/initialized, so it has not been given the result.';
    stage.showDelay(`The app has not started in ${START_SECONDS} s. ${reason}`);
  }, START_SECONDS * 1000);

  bridge.addEventListener('sandboxready', () => {
    phase = 'starting';
    void bridge.sendSandboxResourceReady({ html: app.html });
  });
  bridge.addEventListener('initialized', () => {
    if (phase === 'ended') return;
    phase = 'running';
    clearTimeout(timer);
    stage.showDelay(undefined);
    update();
    void bridge.sendToolInput({ arguments: call.args });
    void bridge.sendToolResult(call.result as CallToolResult);
  });
  bridge.addEventListener('sizechange', ({ height }) => {
    if (height && frame.clientWidth > 0) frame.style.height = `${Math.min(height, MOST_HEIGHT)}px`;
  });
  bridge.addEventListener('requestteardown', () => stage.onEnd('The app has closed itself.'));
  void bridge.connect(new PostMessageTransport(proxy, proxy));

  const kept = new AbortController();
  link.request('keepApp', { app: app.id }, { signal: kept.signal }).then(
    () => phase === 'ended' || stage.onEnd('The app was closed to make room for newer ones.'),
    ({ message }) => phase === 'ended' || stage.onEnd(message),
  );

  return async (): Promise<void> => {
    const wasRunning = phase === 'running';
    phase = 'ended';
    clearTimeout(timer);
    resizes.disconnect();
    unwatch();
    frame.hidden = true;
    if (wasRunning && frame.isConnected) {
      keepAlive(frame);
      await bridge
        .teardownResource({}, { timeout: TEARDOWN_MS })
        .catch(({ message }: Error) => stage.log('warning', `ui/resource-teardown: ${message}`));
    }
    frame.remove();
    kept.abort();
    await bridge.close();
  };
}

/** Its place may be about to leave the page. Any other way of moving a frame reloads it. */
function keepAlive(frame: HTMLIFrameElement): void {
  const body: HTMLElement & { moveBefore?(node: Node, child: null): void } = document.body;
  body.moveBefore?.(frame, null);
}
