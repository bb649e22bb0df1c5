// The study as qPCR instruments export it, and as people type it.
import { range } from 'd3-array';
import { CYCLES, GENES, GROUPS, SAMPLES, text } from './study.ts';

/** Two wells for each Ct, a quarter of a cycle to either side. The last gene is the reference. */
const WELLS = CYCLES.flatMap((cycles, row) =>
  cycles.flatMap((ct, column) =>
    [-0.25, 0.25].map((shift, i) => ({
      well: `${'ABCDEFGH'[row]}${2 * column + i + 1}`,
      sample: SAMPLES[column],
      target: GENES[row],
      group: GROUPS[column],
      ct: (ct + shift).toFixed(2),
      isReference: row === 7,
    })),
  ),
);
const wells = (cells, wanted = () => true) => WELLS.filter(wanted).map(cells);

/** Each sample has two inlets, and the first a third whose chambers failed. */
const heatMapBlock = (title, cell) => [
  title,
  ['', '', ...GENES.map((_, row) => row + 1)],
  ['', '', ...GENES],
  ...range(13).map((inlet) => [
    13 - inlet,
    SAMPLES[inlet % 6],
    ...CYCLES.map((cycles) => cell(cycles[inlet % 6], inlet)),
  ]),
  '',
];

export const QPCR = {
  sds: text([
    ['SDS 2.3 RQ Results', '1.2'],
    '',
    ['# ', 'Plate', 'Pos', 'Sample', 'Detector', 'Task', 'Ct', 'Delta Ct', 'Omit'],
    ...wells((w, i) => [
      i,
      'p',
      w.well,
      w.sample,
      w.target,
      w.isReference ? 'Endogenous Control' : 'Target',
      w.ct,
      1,
      'FALSE',
    ]),
    [97, 'p', 'I1', 'GSM1', 'GEN1', 'Target', '11.5', '', 'TRUE'],
    ['Slope', '', 'cycles/log decade'],
    'Summary Data for Study p.sdm',
    ['1', 'p', 'A1', 'GSM1', 'GEN1', '', '0.5'],
  ]),
  quantStudio: text([
    '* Block Type = 384-Well Block',
    '',
    '[Amplification Data]',
    ['Well', 'Cycle', 'Target Name', 'Rn'],
    ...range(300).map((i) => [1, i, 'GEN1', 0.5]),
    '',
    '[Results]',
    ['Well', 'Well Position', 'Omit', 'Sample Name', 'Target Name', 'Task', 'Reporter', 'Cт', 'Cт Mean', 'ROX Signal'],
    ...wells((w, i) => [i, w.well, 'false', w.sample, w.target, 'UNKNOWN', 'FAM', w.ct, 20.5, '6,367.559']),
    [97, 'I1', 'false', 'GSM1', 'GEN1', 'UNKNOWN', 'FAM', 'Undetermined', '', ''],
    [98, 'I2', 'false', '', 'GEN1', 'NTC', 'FAM', 'Undetermined', '', ''],
    [99, 'I3', 'false', 'GSM1', '', '', '', 'Undetermined', '', ''],
    '',
    'Endogenous Control = GEN8',
  ]),
  cfx: text(
    [
      ';Well;Fluor;Target;Content;Sample;Biological Set Name;Cq;Cq Mean',
      ...wells((w) => ['', w.well, 'SYBR', w.target, 'Unkn-01', w.sample, w.group, w.ct.replace('.', ','), '20,5']),
      ';I01;SYBR;GEN1;Std-01;dilution;;12,5;12,5',
      ';I02;SYBR;GEN1;NTC;;;NaN;0',
    ],
    ';',
  ),
  lightCycler96: text([
    ['Color', 'Position', 'Sample Name', 'Gene Name', 'Cq', 'Call', 'Excluded', 'Sample Type'],
    ...wells((w) => [255, w.well, w.sample, w.target, w.ct, 'Positive', 'False', 'Unknown']),
    [255, 'I1', 'GSM1', 'GEN1', '-', 'Negative', 'False', 'Unknown'],
    [255, 'I2', 'GSM1', 'GEN1', '37.5', 'Positive', 'False', 'Non reverse transcription control'],
    [255, 'I3', 'GSM1', 'GEN1', '7.5', 'Invalid', 'False', 'Unknown'],
    [255, 'I4', 'GSM1', 'None', '-', 'Negative', 'False', 'Unknown'],
  ]),
  openArray: text(
    [
      'Assay.Assay ID,Assay.Assay Name,Assay.Assay Type,ThroughHole.Ct,ThroughHole.Outlier,ThroughHole.Address,SampleInfo.SampleID',
      ...wells((w) => [
        `0_${w.target}`,
        w.target,
        w.isReference ? 'ENDO' : 'TARG',
        w.ct,
        'FALSE',
        `${w.well}a1`,
        w.sample,
      ]),
      '0_GEN1,GEN1,TARG,40,FALSE,A1a2,GSM1',
    ],
    ',',
  ),
  fluidigm: text(
    [
      'Chip Run Info,C:\\ChipRun.bml',
      'Export Type,Table Results',
      '',
      'Chamber,Sample,Sample,EvaGreen,EvaGreen,Ct,Ct,Ct',
      'ID,Name,Type,Name,Type,Value,Quality,Call',
      ...wells((w) => [
        `S01-${w.well}`,
        w.sample,
        w.sample === 'GSM2' ? 'Reference' : 'Unknown',
        w.target,
        w.isReference ? 'Reference' : 'Test',
        w.ct,
        0.9,
        'Pass',
      ]),
      'S02-A01,GSM1,Unknown,GEN1,Test,999,0,Fail',
      'S02-A02,GSM1,Unknown,GEN1,Test,12.5,0.2,Fail',
    ],
    ',',
  ),
  heatMap: text(
    [
      'Chip Run Info,C:\\ChipRun.bml\nExport Type,Heatmap Results : Custom View\n',
      ...heatMapBlock('FAM-MGB Ct', (ct, inlet) =>
        inlet < 12 ? (ct + (inlet < 6 ? 0.25 : -0.25)).toFixed(2) : ct > 25 ? 999 : 41.5,
      ),
      ...heatMapBlock('Quality Results', (_, inlet) => (inlet < 12 ? 'Pass' : 'Fail')),
    ],
    ',',
  ),
  sideBySide: text([
    ['Sample', 'Gene', 'Ct 1', 'Ct 2', 'Ct mean'],
    ...SAMPLES.flatMap((sample, column) =>
      CYCLES.map((cycles, row) => [
        row ? '' : sample,
        GENES[row],
        ...[-0.25, 0.25, 9].map((shift) => (cycles[column] + shift).toFixed(2)),
      ]),
    ),
  ]),
  typed: text(
    [['sample', 'group', 'gene', 'Ct'], ...wells((w) => [w.sample, w.group, w.target, w.ct]), 'Mean,,,24.5'],
    ',',
  ),
};

/** The LightCycler 480 names no targets, so each has a file. */
export const LIGHT_CYCLER_480 = Object.fromEntries(
  GENES.map((target) => [
    `${target}.txt`,
    text([
      'Experiment: study  Selected Filter: SYBR Green (483-533)',
      ['Include', 'Color', 'Pos', 'Name', 'Cp', 'Concentration', 'Standard', 'Status'],
      ...wells(
        (w) => ['True', 255, w.well, w.sample, w.ct, '', 0],
        (w) => w.target === target,
      ),
      ['True', 65280, 'I1', 'Sample 97', '', '', 0],
      ['True', 128, 'I2', 'dilution', 12.5, '1.02E+06', 1000000],
      ['False', 255, 'I3', 'GSM1', 12.5, '', 0],
    ]),
  ]),
);
