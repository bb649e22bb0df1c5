// The study as NanoString's PlexSet and GeoMx write it.
import { range } from 'd3-array';
import { COUNTS, GENES, GROUPS, gene, SAMPLES, text } from './study.ts';

/** Six sets, whose genes come in different orders. The last two genes are housekeeping. */
export const plexSetLane = (lane = 1) =>
  text(
    [
      '<Header>\n</Header>\n<Lane_Attributes>',
      ['ID', lane],
      '</Lane_Attributes>\n<Code_Summary>\nCodeClass,Name,Accession,Count',
      ...range(1, 5).flatMap((i) => [`Positive,POS_${i},E,${4000 + i}`, `Negative,NEG_${i},E,${i}`]),
      ...SAMPLES.flatMap((_, set) =>
        range(8)
          .map((i) => (i + set) % 8)
          .map((row) => [
            `${row < 6 ? 'Endogenous' : 'Housekeeping'}${set + 1}s`,
            GENES[row],
            'NM_1',
            COUNTS[row][set],
          ]),
      ),
      '</Code_Summary>',
    ],
    ',',
  );

export const SEGMENTS = range(6).map((i) => `slide ${i >> 1} | 00${i} | Full ROI`);
/** The rows of each worksheet. Each target has two probes, at half and twice its count. */
export const GEOMX = {
  SegmentProperties: [
    ['SlideName', 'ROILabel', 'SegmentDisplayName', 'RawReads', 'SequencingSetID', 'AOINucleiCount', 'group'],
    ...SEGMENTS.map((segment, i) => [`slide ${i >> 1}`, `00${i}`, segment, 9e5 + i, 'VH1', 200 + i, GROUPS[i]]),
  ],
  BioProbeCountMatrix: [
    ['ProbeName', 'ProbeDisplayName', 'TargetName', 'CodeClass', 'ProbePool', ...SEGMENTS, 'GeneID'],
    ...COUNTS.flatMap((counts, row) =>
      [0.5, 2].map((factor, i) => [
        2 * row + i,
        `${gene(row)}_0${i}`,
        gene(row),
        'Endogenous',
        1,
        ...counts.map((n) => n * factor),
        row,
      ]),
    ),
  ],
  TargetProperties: [
    ['TargetName', 'CodeClass', 'MinCount', 'GeomeanCount'],
    ...GENES.map((id) => [id, 'Endogenous', 1.5, 7.5]),
  ],
  TargetCountMatrix: [['TargetName', ...SEGMENTS], ...COUNTS.map((counts, row) => [gene(row), ...counts])],
};
export const GEOMX_NCOUNTER = text([
  ['Segment displayed name', '', '', '', ...SEGMENTS],
  ['Scan name', '', '', '', ...SEGMENTS.map((_, i) => `slide ${i >> 1}`)],
  ['AOI surface area', '', '', '', ...SEGMENTS.map((_, i) => 9000.5 + i)],
  ['group', '', '', '', ...GROUPS],
  ['#Probe Group', '#Analyte type', '#CodeClass', 'ProbeName (display name)', ...SEGMENTS.map(() => '')],
  ...COUNTS.map((counts, row) => ['All Probes', 'Protein', row < 6 ? 'Endogenous' : 'Control', gene(row), ...counts]),
]);
