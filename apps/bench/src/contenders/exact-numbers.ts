import { parseJson, stringifyJson } from '@toolyard/core/json';
import type { Contender, Open } from '../trial/contender.js';
import { openBarePipes } from './bare-pipe.js';

/** A bare pipe that keeps the digits of numbers, with the same pipe on plain `JSON` as the baseline. */
export const open: Open = async ({ servers }) => {
  // Writing has more to do in a process that has met a number which JavaScript would round.
  parseJson('[8123456789012345677]');
  let exact = false;
  const pipes = await openBarePipes(servers, {
    parse: (text) => (exact ? parseJson(text) : JSON.parse(text)),
    stringify: (value) => (exact ? stringifyJson(value) : JSON.stringify(value)),
  });
  const toolWith =
    (exactNumbers: boolean): Contender['tool'] =>
    async (server, name) => {
      const call = await pipes.tool(server, name);
      return (args) => {
        exact = exactNumbers;
        return call(args);
      };
    };
  return { ...pipes, tool: toolWith(true), baseline: toolWith(false) };
};
