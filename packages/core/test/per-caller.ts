import { deferred, harness, text } from './fakes.js';

export const alice = { id: 'alice', tenant: 'acme' };
export const bob = { id: 'bob', tenant: 'acme' };
export const carol = { id: 'carol', tenant: 'other' };

/**
 * A manager whose extension `crm` answers with its run's number and token. `tokens` feeds the option
 * `credentials`, and a call with `hold` waits until `release`.
 */
export function perCaller(options = {}, more = (_run) => ({})) {
  const tokens = {};
  const gate = deferred();
  const holding = [];
  const made = harness(
    { credentials: (_name, { caller }) => tokens[caller.id], ...options },
    {
      crm: async (run) => ({
        async callTool(_name, args) {
          if (args.hold) holding.push(run);
          if (args.hold) await gate.promise;
          if (args.fail) throw new Error(`refused ${run.context.env.TOKEN}`);
          return text(`${made.runs.indexOf(run)} ${run.context.env.TOKEN ?? ''}`.trim());
        },
        ...(await more(run)),
      }),
    },
  );
  return {
    ...made,
    tokens,
    holding,
    release: gate.resolve,
    ask: (caller, session?, args = {}) => made.answer('crm__echo', args, { caller, session }),
    running: () => made.runs.filter((run) => run.name === 'crm' && !run.closed),
  };
}

export const withToken = { envs: { TOKEN: `\${caller:TOKEN}` } };
