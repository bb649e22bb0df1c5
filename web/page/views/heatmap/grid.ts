import type { Dendrogram } from '#core';
import type { Track } from '../../../engine/quality/tracks.ts';

export interface GridAxis {
  title: string;
  names: readonly string[];
  /** The indices, in the order drawn. */
  order: readonly number[];
  tree?: Dendrogram | undefined;
}

/** A matrix to be drawn as coloured cells, with samples in its columns. */
export interface Grid {
  title: string;
  caption: string;
  /** Said in the legend. */
  notes?: string[];
  /** Row after row, before any reordering. */
  values: Float64Array;
  rows: GridAxis;
  columns: GridAxis;
  /** Bars above the columns. */
  tracks: Track[];
  colours: { label: string; ramp: readonly string[]; low: number; high: number; decimals: number };
  /** Of the cells alone, given their width. */
  height(width: number): number;
  /** The lines of a cell's tooltip. */
  describe(row: number, column: number, value: number | undefined): string[];
}

export interface Box {
  x: number;
  y: number;
  width: number;
  height: number;
}
