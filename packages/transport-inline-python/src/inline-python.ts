import {
  type ConnectContext,
  type Extension,
  type LaunchSpec,
  parseSection,
  ToolyardError,
  type Transport,
} from '@toolyard/core';
import { connectProcess } from '@toolyard/mcp/node';
import { defineTransport } from '@toolyard/sdk';
import * as z from 'zod';
import { adviceFor, DOWNLOAD_FAILED, OFFLINE_ADVICE } from './advice.js';
import { FUNCTIONS_SOURCE } from './functions-source.js';
import { requirementsOf } from './requirements.js';
import { CODE_FAILED, RUNNER_SOURCE } from './runner-source.js';

const RUNNER = '${files}/toolyard_runner.py';

/** The fields of an `inline_python` extension. */
export interface InlinePythonConfig {
  /** A whole MCP server, or plain functions that become tools. */
  code: string;
  /** Requirements as pip takes them, such as `httpx>=0.27`. Default none. */
  dependencies: string[];
}

/** Options of `inlinePython`. */
export interface InlinePythonOptions {
  /** A larger result fails its own call with `TOO_LARGE`. Default 128 MiB. */
  maxMessageBytes?: number;
}

const CODE_HELP = 'must be Python source: an MCP server, or functions with type hints';
const DEPENDENCY_HELP = 'must be one requirement, such as httpx>=0.27, and not an option';
const CREDENTIAL_HELP =
  'cannot hold ${caller:…}, because other processes can see it. Pass it in "envs"';
const dependency = z
  .string(DEPENDENCY_HELP)
  .trim()
  .regex(/^[^-\s].*$/, DEPENDENCY_HELP)
  .refine((text) => !text.includes('${caller:'), CREDENTIAL_HELP);
const configSchema = z.object({
  code: z.string(CODE_HELP).regex(/\S/, CODE_HELP),
  dependencies: z.array(dependency, 'must be a list, such as ["httpx"]').default([]),
});

/** The transport of `type: inline_python`: Python from the config, run through `uvx`. */
export function inlinePython(
  options: InlinePythonOptions = {},
): Transport<InlinePythonConfig, z.input<typeof configSchema>> {
  return defineTransport({
    type: 'inline_python',
    config: configSchema,
    connect: (config, context) => connect(config, context, options),
  });
}

/** The command that an `inline_python` entry runs, which names its packages. Throws for a wrong entry. */
export function inlinePythonCommand(entry: unknown): Pick<LaunchSpec, 'cmd' | 'args'> {
  return uvxCommand(parseSection('inline_python', configSchema, entry));
}

function uvxCommand({ code, dependencies }: InlinePythonConfig): Pick<LaunchSpec, 'cmd' | 'args'> {
  const wanted = requirementsOf(code, dependencies).flatMap((name) => ['--with', name]);
  return { cmd: 'uvx', args: [...wanted, 'python', RUNNER] };
}

async function connect(
  { code, dependencies }: InlinePythonConfig,
  context: ConnectContext,
  { maxMessageBytes }: InlinePythonOptions,
): Promise<Extension> {
  const { container } = context;
  const offline =
    container !== undefined &&
    'image' in container &&
    (!container.network || container.network === 'none');
  const run = (command: Pick<LaunchSpec, 'cmd' | 'args'>, fromCache = offline) =>
    connectProcess(
      {
        ...command,
        env: {
          ...(fromCache && { UV_OFFLINE: '1' }),
          ...context.env,
        },
        files: {
          'inline_code.py': code,
          'toolyard_runner.py': RUNNER_SOURCE,
          'toolyard_functions.py': FUNCTIONS_SOURCE,
        },
      },
      context,
      // Both majors answer `initialize`, so a probe would only run failing code a second time.
      { probe: false, maxMessageBytes, explain: (stderr) => adviceFor(stderr, offline) },
    );

  const uvx = uvxCommand({ code, dependencies });
  try {
    return await run(uvx);
  } catch (error) {
    if (!failedBeforeTheCode(error)) throw error;
    if (!offline) {
      if (!DOWNLOAD_FAILED.test(error.message)) throw error;
      // uv asks the index even about packages that it has, and a laptop is not always online.
      context.log({ level: 'notice', message: "The index is out of reach: trying uv's cache." });
      return run(uvx, true).catch((second) => {
        throw failedBeforeTheCode(second) ? error : second;
      });
    }
  }
  // uv has only its cache here, and does not see what is installed in the image's own Python.
  return run({ cmd: 'python3', args: [RUNNER] }).catch((error) => {
    if (!failedBeforeTheCode(error)) throw error;
    throw new ToolyardError('START_FAILED', `${OFFLINE_ADVICE} ${error.message}`, { cause: error });
  });
}

function failedBeforeTheCode(error: unknown): error is ToolyardError {
  return (
    error instanceof ToolyardError &&
    error.code === 'START_FAILED' &&
    !error.message.includes(CODE_FAILED)
  );
}
