import { ToolyardError, type Transport } from '@toolyard/core';

/** Makes a transport for this version of the contract, with its config inferred from the schema. */
export function defineTransport<Config, Input = Config>(
  definition: Omit<Transport<Config, Input>, 'apiVersion'>,
): Transport<Config, Input> {
  const lacking = whatIsLacking(definition);
  if (lacking) throw new ToolyardError('CONFIG_INVALID', `defineTransport needs ${lacking}.`);
  return { ...definition, apiVersion: 1 };
}

function whatIsLacking({ type, config, connect }: Partial<Transport>): string | undefined {
  if (typeof type !== 'string' || type === '') return '`type`, the name that configs use for it';
  if (typeof config?.['~standard']?.validate !== 'function') {
    return '`config`, a Standard Schema such as z.object({ … })';
  }
  return typeof connect === 'function' ? undefined : '`connect`, a function';
}
