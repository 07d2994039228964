import { Option } from 'commander';

/** For a command that edits a file and never asks, so that a script can give `--yes` to them all. */
export function needlessYes(): Option {
  return new Option('-y, --yes').hideHelp();
}
