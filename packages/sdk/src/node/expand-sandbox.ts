import {
  type ConnectContext,
  parseSection,
  type SandboxConfig,
  ToolyardError,
} from '@toolyard/core';
import { sandboxSchema } from '../sections/sandbox-schema.js';

/** Checks the `sandbox` of a connection, and replaces the variables in its paths and hosts. */
export function expandSandbox(context: ConnectContext): SandboxConfig {
  const {
    read = [],
    write = [],
    network = false,
  } = parseSection('sandbox', sandboxSchema, context.sandbox) ?? {};
  const expand = (text: string) => {
    const value = context.expand(text);
    if (value !== '') return value;
    // As a path it would be the whole working directory.
    throw new ToolyardError(
      'CONFIG_INVALID',
      `${text} in "sandbox" is empty. Set it, or remove it.`,
    );
  };
  return {
    read: read.map(expand),
    write: write.map(expand),
    network: typeof network === 'boolean' ? network : network.map(expand),
  };
}
