import type { Config, Problem } from '@toolyard/config';
import { messageOf, nearNames } from '@toolyard/core';
import type { ToolyardOptions } from '../options.js';
import { readSection } from '../sections/read-section.js';
import { ROWS } from '../sections/table.js';
import { baseFolderOf } from './config-source.js';
import { defaultTransports } from './transports.js';

/** What `createToolyard` would find wrong beyond the entries themselves, without starting anything. */
export async function checkSections(config: Config, options: ToolyardOptions): Promise<Problem[]> {
  const problems = await sectionProblems(config, options);
  return 'transports' in config.sections ? problems : [...problems, ...unknownTypes(config)];
}

/** What is wrong in the sections that the config has. */
export async function sectionProblems(
  config: Config,
  options: ToolyardOptions,
): Promise<Problem[]> {
  // A fault in `guards` itself is met once for each of its subsections.
  const messages = new Set<string>();
  for (const name of ROWS.keys()) {
    try {
      await checkSection(config, name, options);
    } catch (error) {
      messages.add(messageOf(error));
    }
  }
  return [...messages].map((message) => ({ severity: 'error', message }));
}

/** Throws what is wrong in one section, if the config has it. */
export async function checkSection(
  config: Config,
  name: string,
  options: ToolyardOptions,
): Promise<void> {
  const row = ROWS.get(name);
  const raw = readSection(config, name);
  if (!row || raw === undefined) return;
  const section = await row.load();
  const settings = section.parse(raw);
  const context = { baseFolder: baseFolderOf(options), environment: options.environment };
  if (row.checkParsesOnly) return;
  const inputs = row.checksInputs && row.inputs?.(config, context);
  await (await section.build(settings, { ...context, ...inputs })).close?.();
}

function unknownTypes({ extensions, problems }: Config): Problem[] {
  const types = defaultTransports({}).map(({ type }) => type);
  return extensions
    .filter(
      ({ type, enabled, name }) =>
        enabled &&
        !types.includes(type) &&
        !problems.some(({ extension, severity }) => extension === name && severity === 'error'),
    )
    .map(({ name, type }) => {
      const [near] = nearNames(type, types);
      const mend = near
        ? `Did you mean "${near}"?`
        : `Use one of ${types.join(', ')}, or name its package under "transports".`;
      return {
        severity: 'error',
        extension: name,
        message: `Extension "${name}" has the unknown type "${type}". ${mend}`,
      };
    });
}
