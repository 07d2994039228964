import { frontendBridge } from '@toolyard/transport-frontend';
import { connectFrontend } from '@toolyard/transport-frontend/client';
import { platformTool } from '@toolyard/transport-platform';
import type { ToolyardOptions } from 'toolyard';
import * as z from 'zod';
import { mcpSession } from '../servers/mcp-session.js';
import { inProcessBody, type Order, TOOLS, work } from '../servers/work.js';
import { entrySubject, type Subject } from './subject.js';

const order = z.object({
  token: z.int(),
  steps: z.int(),
  delayMs: z.int(),
  mode: z.enum(['answer', 'fail', 'stall', 'kill', 'freeze', 'flood']),
  mark: z.string(),
  journal: z.string(),
}) satisfies z.ZodType<Order>;

export function builtinSubject(): Subject {
  const builtins: ToolyardOptions['builtins'] = [
    {
      name: 'builtin',
      description: 'The tools of the soak.',
      create: () => ({
        async connect(pipe) {
          const receive = mcpSession(inProcessBody(() => void pipe.close()));
          // An answer may come after the pipe has closed, and then nobody is owed it.
          pipe.onmessage = (message: object) =>
            void receive(message, (answer) => void Promise.allSettled([pipe.send(answer)]));
          await pipe.start();
        },
        close: () => Promise.resolve(),
      }),
    },
  ];
  return entrySubject({ type: 'builtin', name: 'builtin' }, { weight: 14, options: { builtins } });
}

export function platformSubject(): Subject {
  const platforms: ToolyardOptions['platforms'] = [
    {
      name: 'platform',
      description: 'The tools of the soak.',
      create(context) {
        const body = inProcessBody(() => context.closed(new Error('It was killed.')));
        const tools = TOOLS.map(({ name, description, annotations }) =>
          platformTool({
            name,
            description,
            annotations,
            input: order,
            run: (args, { signal, notify }) =>
              work(
                name,
                args,
                { signal, progress: (report) => notify({ type: 'progress', ...report }) },
                body,
              ),
          }),
        );
        return { tools };
      },
    },
  ];
  return entrySubject(
    { type: 'platform', name: 'platform' },
    { weight: 14, options: { platforms } },
  );
}

/** A UI on a message port. Killing it closes the port, and another page takes its place. */
export function frontendSubject(): Subject {
  const bridge = frontendBridge();
  let closePage = openPage();

  function openPage(): () => void {
    const { port1, port2 } = new MessageChannel();
    const body = inProcessBody(() => {
      closePage();
      closePage = openPage();
    });
    bridge.attach(port1);
    connectFrontend(port2, {
      extension: 'frontend',
      tools: Object.fromEntries(
        TOOLS.map(({ name }) => [name, (args, call) => work(name, order.parse(args), call, body)]),
      ),
    });
    return () => port2.close();
  }

  return entrySubject(
    { type: 'frontend', name: 'frontend', unprefixed: false, tools: TOOLS },
    { weight: 12, options: { bridge }, dispose: () => closePage() },
  );
}
