// The table of formats. The first that recognises a file has it.
import { affymetrixCdf, affymetrixCel } from './affymetrix.ts';
import { affymetrixExport, illuminaExport } from './array-exports.ts';
import { delimited } from './delimited.ts';
import { featureCounts } from './feature-counts.ts';
import type { Format } from './format.ts';
import { cls, gct } from './gct.ts';
import { geo } from './geo.ts';
import { gmt } from './gmt.ts';
import { maxQuant } from './maxquant.ts';
import { notes, refused } from './not-read.ts';
import { rcc } from './rcc.ts';
import { star } from './star.ts';
import { transcripts } from './transcripts.ts';

export const FORMATS: readonly Format[] = [
  affymetrixCel,
  affymetrixCdf,
  refused,
  notes,
  gmt,
  geo,
  cls,
  gct,
  rcc,
  star,
  featureCounts,
  transcripts,
  illuminaExport,
  affymetrixExport,
  maxQuant,
  delimited,
];
