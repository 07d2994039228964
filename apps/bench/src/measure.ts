import { median } from './statistics.js';
import type { Figures, Job, PlainFigure } from './trial/job.js';

/** The name of something that a trial measures. */
export type Figure = keyof Figures;

/** One row of a measure: a contender, and how it is run. */
export interface Entrant extends Partial<Pick<Job, 'variant' | 'work' | 'fleet'>> {
  label: string;
  /** A module in `contenders/`, or for a peer in `peers/`. */
  module: string;
  /** Needs the peers to be installed. */
  peer?: boolean;
  /** The module is that of release 1, which has to be built. */
  firstRelease?: boolean;
  /** Said under its table. */
  note?: string;
  /** Its failure is a finding, and no fault of the run. That is always so for a peer. */
  mayFail?: boolean;
  /** An untimed process runs first in the same folder, to leave its saved lists there. */
  primed?: boolean;
}

/** A bound on a figure, or on its ratio to another entrant's. */
export interface Target {
  title: string;
  figure: Figure;
  of: Entrant;
  /** The best of these by its median is the other of each pair. Absent: the figure itself counts. */
  against?: readonly Entrant[];
  bound: readonly ['at most' | 'under' | 'at least' | 'over', number];
}

/** A table of medians, with its own headings. */
export interface FigureTable {
  title: string;
  columns: readonly { heading: string; figure: Figure }[];
}

/** Entrants that do the same work in interleaved rounds, and what is expected of them. */
export interface Measure extends Pick<Job, 'work' | 'fleet'> {
  name: string;
  title: string;
  /** Pins the contender and its servers to one core. */
  oneCore?: boolean;
  /** Reads `/proc`, and is left out elsewhere. */
  linuxOnly?: boolean;
  /** The programs without which it is left out. */
  needs?: readonly string[];
  /** How long one trial may take. Default 60. */
  limitSeconds?: number;
  /** Multiplies the rounds: under 1 where they barely differ, and over 1 where they are noisy. */
  roundsFactor?: number;
  /** The first is also given as a ratio to that of the first entrant. */
  figures: readonly PlainFigure[];
  /** Tables that have one figure in several cases. */
  tables?: readonly FigureTable[];
  entrants: readonly Entrant[];
  targets: readonly Target[];
}

/** What one entrant gave, round by round, until it failed if it did. */
export interface Row {
  entrant: Entrant;
  rounds: Figures[];
  error?: string;
}

/** One figure of each round. There are none for an entrant that failed. */
export function valuesOf(row: Row | undefined, figure: Figure): number[] {
  if (!row || row.error !== undefined) return [];
  return row.rounds.flatMap((figures) => figures[figure] ?? []);
}

/** An entrant's median, turned so that less is better. Infinite if it has none. */
export function costOf(row: Row, figure: Figure): number {
  const values = valuesOf(row, figure);
  if (values.length === 0) return Number.POSITIVE_INFINITY;
  return figure === 'callsPerSecond' ? 1 / median(values) : median(values);
}
