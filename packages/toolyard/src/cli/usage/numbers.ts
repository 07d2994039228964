import { InvalidArgumentError } from 'commander';

export function positive(text: string): number {
  if (!(Number(text) > 0)) throw new InvalidArgumentError('Give a number above 0.');
  // JSON, in which a request reaches the daemon, has no infinity.
  return Math.min(Number(text), Number.MAX_SAFE_INTEGER);
}

export function whole(least: number, most: number): (text: string) => number {
  return (text) => {
    if (/^\d+$/.test(text) && Number(text) >= least && Number(text) <= most) return Number(text);
    throw new InvalidArgumentError(`Give a whole number from ${least} to ${most}.`);
  };
}
