import { parseJson, stringifyJson } from '@toolyard/core/json';
import type { Open } from '../trial/contender.js';
import { openBarePipes } from './bare-pipe.js';

/** A bare pipe that reads and writes with `JSON`, or with what keeps digits, as each call says. */
export const open: Open = async ({ servers, variant }) => {
  // Writing has more to do in a process that has met a number which JavaScript would round.
  if (variant === 'met') parseJson('[8123456789012345677]');
  let exact = false;
  const pipes = await openBarePipes(servers, {
    parse: (text) => (exact ? parseJson(text) : JSON.parse(text)),
    stringify: (value) => (exact ? stringifyJson(value) : JSON.stringify(value)),
  });
  return {
    ...pipes,
    async tool(server, name) {
      const call = await pipes.tool(server, name);
      return (args) => {
        exact = args.exact === 1;
        return call(args);
      };
    },
  };
};
