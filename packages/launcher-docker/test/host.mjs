// A host that starts one contained process, says so, and waits to be killed.
import { dockerLauncher } from '../dist/index.js';

const { host, container, spec } = JSON.parse(process.argv[2]);
const started = await dockerLauncher({ host }).start(spec, {
  extension: 'orphan',
  workingDirectory: process.cwd(),
  signal: new AbortController().signal,
  container,
  log() {},
});
started.onStdout((chunk) => process.stdout.write(chunk));
