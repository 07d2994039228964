import type { ErrorCode, ExtensionConfig, ExtensionStatus } from '@toolyard/core';
import { toolyardHome } from '@toolyard/sdk/node';
import { systemSecretStore } from '@toolyard/store-keyring';
import { oneLine, paint, printable } from '../cli/output.js';
import type { Session } from '../cli/session.js';
import { sectionProblems } from '../wiring/check-sections.js';

interface Finding {
  severity: 'error' | 'warning';
  message: string;
  /** Given where the message does not already say what to do. */
  mend?: string;
}

type Examined = ExtensionStatus & { findings: Finding[] };

export async function doctor(session: Session): Promise<void> {
  const warnings: { message: string; extension?: string }[] = [];
  const toolyard = await session.open({}, (warning) => warnings.push(warning));
  await session.settle(toolyard);
  // A lazy extension is examined too. How its start went is read from the status.
  const idle = toolyard.status().filter(({ state }) => state === 'idle');
  await Promise.allSettled(idle.map(({ name }) => toolyard.enableExtension(name)));
  await toolyard.listTools();
  await new Promise(setImmediate);
  session.signal.throwIfAborted();

  const errors = new Set(
    [
      ...toolyard.config.problems.filter(({ severity }) => severity === 'error'),
      ...(toolyard.plugins?.status().problems ?? []),
    ].map(({ message }) => message),
  );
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
    return {
      ...status,
      findings: [...diagnose(status, config), ...warned((name) => name === status.name)],
    };
  });
  const findings = [
    ...warned((extension) => !statuses.some(({ name }) => name === extension)),
    // Opening builds only the sections that it needs, which `gateway` is not.
    ...(await sectionProblems(toolyard.config, { config: session.requireConfig() })),
  ];
  const ok = ![...findings, ...extensions.flatMap((extension) => extension.findings)].some(
    ({ severity }) => severity === 'error',
  );
  const setup = {
    node: process.version,
    config: session.requireConfig(),
    home: toolyardHome(),
    secrets: await systemSecretStore().location(),
  };

  session.output.result({ ok, ...setup, extensions, findings }, () =>
    [
      paint(
        'dim',
        `Config: ${setup.config}\nState: ${setup.home}\nSecrets: ${setup.secrets}\nNode: ${setup.node}\n`,
      ),
      ...extensions.map(renderExtension),
      ...findings.map(renderFinding),
      ok
        ? '\nNothing keeps an extension from working.'
        : '\nMend the errors above, and run "toolyard doctor" again.',
    ].join('\n'),
  );
  if (!ok) session.exitCode = 1;
}

function diagnose(
  { state, error, toolCount }: ExtensionStatus,
  config: ExtensionConfig | undefined,
): Finding[] {
  if (error && state !== 'stopped')
    return [{ severity: 'error', message: error.message, mend: mendFor(error.code, config) }];
  if (state !== 'ready' || toolCount !== 0) return [];
  return [{ severity: 'warning', message: 'It runs, but offers no tools.' }];
}

function mendFor(code: ErrorCode, config: ExtensionConfig | undefined): string | undefined {
  if (code === 'BLOCKED')
    return 'Remove the entry, or use a package and version that "toolyard check" finds clean.';
  if (code !== 'START_FAILED' && code !== 'UNAVAILABLE') return undefined;
  if (config?.type === 'streamable_http')
    return 'Check that the server is up and that "uri" is its MCP endpoint.';
  if (config?.type === 'legacy_sse')
    return 'Check that the server is up and that "uri" is its SSE endpoint.';
  return 'Check the entry as "toolyard config" shows it. "toolyard doctor --verbose" shows all that it prints.';
}

function renderExtension({ name, type, state, toolCount, startupMs, findings }: Examined): string {
  const failed = findings.some(({ severity }) => severity === 'error');
  const mark = failed ? paint('red', '✗') : state === 'ready' ? paint('green', '✓') : '-';
  const summary =
    state === 'ready'
      ? `${toolCount} tool${toolCount === 1 ? '' : 's'}, started in ${startupMs} ms`
      : state === 'stopped'
        ? 'disabled'
        : state;
  return [
    `${mark} ${paint('bold', oneLine(name))} (${oneLine(type)}): ${summary}`,
    ...findings.map(renderFinding),
  ].join('\n');
}

function renderFinding({ severity, message, mend }: Finding): string {
  const label = paint(severity === 'error' ? 'red' : 'yellow', severity);
  return `    ${label}: ${printable(message).trim().replaceAll('\n', '\n      ')}${mend ? `\n    mend: ${mend}` : ''}`;
}
