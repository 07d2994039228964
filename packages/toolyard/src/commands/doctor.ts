import {
  type ErrorCode,
  type ExtensionConfig,
  type ExtensionStatus,
  messageOf,
} from '@toolyard/core';
import { toolyardHome } from '@toolyard/sdk/node';
import { systemSecretStore } from '@toolyard/store-keyring';
import { type Need, needOf } from '../cli/caller-needs.js';
import { oneLine, paint, printable } from '../cli/output.js';
import type { Session } from '../cli/session.js';
import type { ExtensionLock } from '../locking/locked-entries.js';
import { reportExtensions, settle } from '../operations/extensions.js';
import { sectionProblems } from '../wiring/check-sections.js';
import { CONFINEMENT_TEXT, type Confinement, confinementOf } from './doctor-sandbox.js';
import { STAND_IN, STAND_IN_CREDENTIAL, type Trial, tryInstance } from './doctor-trials.js';

interface Finding {
  severity: 'error' | 'warning';
  message: string;
  /** Given where the message does not already say what to do. */
  mend?: string;
}

type Examined = ExtensionStatus & {
  findings: Finding[];
  summary?: string;
  sandbox?: Confinement;
  lock?: ExtensionLock;
};

export async function doctor(session: Session): Promise<void> {
  const { caller } = session;
  const files = session.config.requireFiles();
  const warnings: { message: string; extension?: string }[] = [];
  const toolyard = await session.open(
    {
      credentials: (_, asked) =>
        !caller && asked.caller.id === STAND_IN.id ? STAND_IN_CREDENTIAL : undefined,
    },
    // The cause that a reference leads to is shown with the extension's error.
    (warning) => warning.message.startsWith('Reference ') || warnings.push(warning),
  );
  await settle(session.contextOf(toolyard));
  // A lazy extension is examined too. How its start went is read from the status.
  const idle = toolyard.status().filter(({ state, per }) => state === 'idle' && !per);
  const owned = reportExtensions(session.contextOf(toolyard))
    .map(({ status }) => status)
    .filter(({ per, state }) => per && state !== 'stopped');
  const [trials] = await Promise.all([
    Promise.all(owned.map((status) => tryInstance(toolyard, status, caller))),
    Promise.allSettled(idle.map(({ name }) => toolyard.enableExtension(name))),
  ]);
  await toolyard.listTools({ caller });
  const sandbox = await (await import('@toolyard/launcher-sandbox')).sandboxAvailability();
  const keyFault = await toolyard.checkSecretKey().then(() => undefined, messageOf);
  await new Promise(setImmediate);
  session.signal.throwIfAborted();

  const errors = new Set(
    [
      ...toolyard.config.problems.filter(({ severity }) => severity === 'error'),
      ...(toolyard.plugins?.status().problems ?? []),
    ].map(({ message }) => message),
  );
  if (keyFault) {
    errors.add(keyFault);
    if (!warnings.some(({ message }) => message === keyFault)) warnings.push({ message: keyFault });
  }
  const statuses = toolyard.status();
  const warned = (matches: (extension: string | undefined) => boolean): Finding[] =>
    warnings
      .filter(({ extension }) => matches(extension))
      .map(({ message }) => ({
        severity: [...errors].some((error) => message.includes(error)) ? 'error' : 'warning',
        message,
      }));
  const extensions = statuses.map((status): Examined => {
    const config = toolyard.config.extensions.find(({ name }) => name === status.name);
    const trial = trials.find((one) => one.status.name === status.name);
    const examined: Examined = trial
      ? examineTrial(trial, config, needOf(trial.status, toolyard.config, caller))
      : { ...status, findings: diagnose(status, config) };
    examined.lock = toolyard.lockOf(status.name);
    examined.sandbox = confinementOf(status, toolyard.config);
    // It starts no process until a tool is called, so its own start shows nothing.
    const startsLater = examined.sandbox === 'shell' && examined.state === 'ready';
    if (startsLater && !sandbox.available)
      examined.findings.push({ severity: 'error', message: sandbox.reason });
    examined.findings.push(...warned((name) => name === status.name));
    return keyFault ? { ...examined, findings: blame(keyFault, examined.findings) } : examined;
  });
  const findings = [
    ...warned((extension) => !statuses.some(({ name }) => name === extension)),
    // Opening builds only the sections that it needs, which `gateway` is not.
    ...(await sectionProblems(toolyard.config, { config: files })),
  ];
  const ok = ![...findings, ...extensions.flatMap((extension) => extension.findings)].some(
    ({ severity }) => severity === 'error',
  );
  const setup = {
    node: process.version,
    config: session.config.require(),
    ...(files.length > 1 && { configs: files }),
    home: toolyardHome(),
    secrets: await systemSecretStore().location(),
    sandbox,
  };

  session.output.result({ ok, ...setup, extensions, findings }, () =>
    [
      paint(
        'dim',
        `Config: ${files.join(', ')}\nState: ${setup.home}\nSecrets: ${setup.secrets}\nNode: ${setup.node}\nSandbox: ${sandbox.available ? sandbox.version : `not available. ${printable(sandbox.reason)}`}\n`,
      ),
      ...extensions.map(renderExtension),
      ...(findings.length > 0 && extensions.length > 0 ? [''] : []),
      ...findings.map(renderFinding),
      ok
        ? '\nNothing keeps an extension from working.'
        : '\nFix the errors above, and run "toolyard doctor" again.',
    ].join('\n'),
  );
  if (!ok) session.exitCode = 1;
}

/** Findings that come of one cause become that cause, said once and with no advice about the entry. */
function blame(cause: string, findings: Finding[]): Finding[] {
  const others = findings.filter(({ message }) => !message.includes(cause));
  if (others.length === findings.length) return findings;
  return [{ severity: 'error', message: cause }, ...others];
}

function examineTrial(
  { status, standIns, isDoubtful }: Trial,
  config: ExtensionConfig | undefined,
  need: Need | undefined,
): Examined {
  const { error } = status;
  if (standIns && isDoubtful) {
    const outcome = error ? 'it did not start' : 'it starts';
    const summary = `needs ${standIns} from each caller; with a stand-in, ${outcome}`;
    const mend = 'That may be due to the stand-in. Try a real caller with --caller ID.';
    const findings: Finding[] = error
      ? [{ severity: 'warning', message: error.message, mend }]
      : [];
    return { ...status, ...(error && { state: 'idle', error: undefined }), summary, findings };
  }
  if (!need) return { ...status, findings: diagnose(status, config) };
  const findings: Finding[] = [{ severity: 'warning', message: need.message }];
  return { ...status, summary: need.summary, findings };
}

function diagnose(
  { state, error, toolCount }: ExtensionStatus,
  config: ExtensionConfig | undefined,
): Finding[] {
  if (error && state !== 'stopped')
    return [{ severity: 'error', message: error.message, mend: mendFor(error, config) }];
  if (state !== 'ready' || toolCount !== 0) return [];
  return [{ severity: 'warning', message: 'It runs, but offers no tools.' }];
}

function mendFor(
  { code, message }: { code: ErrorCode; message: string },
  config: ExtensionConfig | undefined,
): string | undefined {
  // What the lock refuses says itself what to do.
  if (/toolyard[ .]lock\b|lock\.required|allow_scripts/.test(message)) return undefined;
  if (code === 'BLOCKED')
    return 'Remove the entry, or use a package and version that "toolyard check" finds clean.';
  if (code !== 'START_FAILED' && code !== 'UNAVAILABLE') return undefined;
  if (config?.type === 'streamable_http')
    return 'Check that the server is up and that "uri" is its MCP endpoint.';
  if (config?.type === 'legacy_sse')
    return 'Check that the server is up and that "uri" is its SSE endpoint.';
  if (config?.type === 'openapi') return 'Check that the server in "spec" is up.';
  return 'Check the entry as "toolyard config" shows it. "toolyard doctor --verbose" shows all that it prints.';
}

function renderExtension(examined: Examined): string {
  const { name, type, per, state, toolCount, startupMs, findings, sandbox, lock } = examined;
  const locking = lock?.locked
    ? `, locked to ${oneLine(lock.packages?.join(' and ') ?? '')}`
    : lock && ', not locked';
  const failed = findings.some(({ severity }) => severity === 'error');
  const mark = failed ? paint('red', '✗') : state === 'ready' ? paint('green', '✓') : '-';
  const summary =
    state === 'ready'
      ? `${toolCount} tool${toolCount === 1 ? '' : 's'}, started in ${startupMs} ms`
      : state === 'stopped'
        ? 'disabled'
        : state;
  return [
    `${mark} ${paint('bold', oneLine(name))} (${oneLine(type)}${per ? `, per ${per}` : ''}${locking ?? ''}${sandbox ? `, ${CONFINEMENT_TEXT[sandbox]}` : ''}): ${oneLine(examined.summary ?? summary)}`,
    ...findings.map(renderFinding),
  ].join('\n');
}

function renderFinding({ severity, message, mend }: Finding): string {
  const label = paint(severity === 'error' ? 'red' : 'yellow', severity);
  return `    ${label}: ${printable(message).trim().replaceAll('\n', '\n      ')}${mend ? `\n    fix: ${mend}` : ''}`;
}
