import type { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js';
import type { ServerNotification } from '@modelcontextprotocol/sdk/types.js';
import type { BuiltinContext } from '@toolyard/transport-builtin';
import { z } from 'zod';
import { CappedOutput } from './capped-output.js';
import { OutputStream } from './output-stream.js';
import { runCommand, type ShellExit, shellName } from './shell.js';

/** Below the manager's default of 300, so that a command which times out still gives its output. */
const DEFAULT_TIMEOUT_SECS = 240;
const MAX_TIMEOUT_SECS = 86_400;
/** Linux refuses an argument of more than 128 KiB. */
const MAX_COMMAND_CHARACTERS = 100_000;
const HEARTBEAT_MS = 20_000;

export function addShell(server: McpServer, context: BuiltinContext): void {
  server.registerTool(
    'shell',
    {
      title: 'Run a shell command',
      description:
        `Runs a command with ${shellName()} in the working directory, and gives its output and exit code. ` +
        'Each call is a new shell with no input, and what it leaves in the background is ended. ' +
        'Of a long output only the beginning and the end are kept. ' +
        (context.sandbox
          ? 'It runs in a sandbox, with only the files and the network that the user has allowed. Its home and /tmp start empty each time.'
          : "It has the user's full rights: only a container confines it."),
      inputSchema: {
        command: z
          .string()
          .min(1)
          .max(MAX_COMMAND_CHARACTERS)
          .describe('The command line. Put a long script in a file with write_file'),
        timeout_secs: z
          .number()
          .positive()
          .max(MAX_TIMEOUT_SECS)
          .optional()
          .describe(`Ends the command after this many seconds. Default ${DEFAULT_TIMEOUT_SECS}`),
      },
      outputSchema: {
        output: z.string(),
        exit_code: z.number().nullable(),
        timed_out: z.boolean(),
        truncated: z.boolean(),
      },
      annotations: {
        readOnlyHint: false,
        destructiveHint: true,
        idempotentHint: false,
        openWorldHint: true,
      },
    },
    async ({ command, timeout_secs = DEFAULT_TIMEOUT_SECS }, extra) => {
      const send = (notification: ServerNotification) => {
        extra.sendNotification(notification).catch((error) => server.server.onerror?.(error));
      };
      const log = (data: string) =>
        send({ method: 'notifications/message', params: { level: 'info', logger: 'shell', data } });
      const progressToken = extra._meta?.progressToken;
      let progress = 0;
      const report = (message?: string) => {
        if (progressToken === undefined) return message && log(message);
        const params = { progressToken, progress: ++progress, message };
        send({ method: 'notifications/progress', params });
      };

      const output = new CappedOutput();
      const stream = new OutputStream(report);
      // Progress keeps the caller's own timeout from ending a silent command before its time.
      const heartbeat = setInterval(report, HEARTBEAT_MS);
      const exit = await runCommand(
        {
          command,
          timeoutMs: timeout_secs * 1000,
          signal: extra.signal,
          onOutput(text) {
            output.add(text);
            stream.add(text);
          },
        },
        context,
      ).finally(() => {
        clearInterval(heartbeat);
        stream.end();
      });

      const text = String(output);
      const failure = [failureOf(exit, timeout_secs), exit.advice].filter(Boolean).join('. ');
      const shown = failure ? `${text}${/[^\n]$/.test(text) ? '\n' : ''}[${failure}]` : text;
      return {
        content: [{ type: 'text', text: shown || '[No output]' }],
        structuredContent: {
          output: text,
          exit_code: exit.code,
          timed_out: exit.timedOut,
          truncated: output.truncated,
        },
        ...(failure && { isError: true }),
      };
    },
  );
}

function failureOf({ code, signal, timedOut }: ShellExit, seconds: number): string | undefined {
  if (timedOut) return `Timed out after ${seconds} s, and was ended. Give a larger timeout_secs.`;
  if (code === null) return `Ended by ${signal}`;
  return code === 0 ? undefined : `Exit code ${code}`;
}
