// The study in Olink's two exports.
import { range, transpose } from 'd3-array';
import { PROTEINS } from './proteins.ts';
import { GENES, gene, LOGS, SAMPLES, text } from './study.ts';

const olinkId = (row) => `OID0000${row}`;
const quality = (column) => (column === 2 ? 'Warning' : 'Pass');
export const OLINK = {
  wide: text(
    [
      ['study', 'Olink NPX Signature 1.5'],
      'NPX data',
      ['Panel', ...GENES.map(() => 'Olink X'), 'Olink X', 'Olink X', 'Olink X'],
      ['Assay', ...GENES, 'Plate ID', 'QC Warning', 'QC Deviation from median'],
      ['Uniprot ID', ...PROTEINS, '', '', 'Inc Ctrl'],
      ['OlinkID', ...range(8).map(olinkId), '', '', ''],
      '',
      ...transpose(LOGS).map((logs, column) => [SAMPLES[column], ...logs, `p${column >> 2}`, quality(column), 0.04]),
      ['CONTROL_SAMPLE_AS 1', ...GENES.map(() => 'No Data'), 'p0', 'Pass', 0.01],
      '',
      ['LOD', ...GENES.map(() => 1.25)],
      ['Missing Data freq.', ...GENES.map(() => '12%')],
    ],
    ';',
  ),
  long: text(
    [
      'SampleID;SampleType;PlateID;OlinkID;Assay;AssayType;Block;Count;ExtNPX;NPX;SampleQC;Site',
      ...LOGS.flatMap((logs, row) => [
        ...logs.map((npx, i) => {
          const assay = [olinkId(row), gene(row), 'assay', 1, 900, 0.5];
          return [SAMPLES[i], 'SAMPLE', `p${i >> 2}`, ...assay, npx, quality(i), `site ${i % 3}`];
        }),
        ['PC1', 'PLATE_CONTROL', 'p0', olinkId(row), gene(row), 'assay', 1, 900, 0.5, 0.25, 'PASS', ''],
      ]),
      'GSM1;SAMPLE;p0;OID99999;Extension control 1;ext_ctrl;1;900;0;0;PASS;site 0',
    ],
    ';',
  ),
};
