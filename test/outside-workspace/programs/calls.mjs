// What every runtime is asked to do. It uses nothing but the web's globals.

/** The text of a call's result, or else its error. */
export function outcomeOf(call) {
  return call.then(
    ({ content }) => content[0].text,
    ({ code, message }) => `${code}: ${message}`,
  );
}

/** Calls the extensions of `httpServers`. */
export async function callOverHttp(manager) {
  const progress = [];
  const onProgress = (report) => progress.push(report.progress);
  const controller = new AbortController();
  const cancelling = { signal: controller.signal, onProgress: () => controller.abort() };
  return {
    json: await outcomeOf(manager.callTool('json__echo', { text: 'grüße' })),
    invalid: await outcomeOf(manager.callTool('json__missing')),
    stream: await outcomeOf(
      manager.callTool('stream__count', { to: 3, label: 'ü' }, { onProgress }),
    ),
    progress,
    cancelled: await outcomeOf(manager.callTool('stream__wait', {}, cancelling)),
    // The server answers this once it has heard of the cancellation.
    heard: await outcomeOf(manager.callTool('stream__cancelled')),
    unreachable: await outcomeOf(manager.callTool('gone__echo', { text: '' })),
  };
}
