// The study in GEO's SOFT.
import { COUNTS, GENES, GROUPS, gene, LOGS, SAMPLES, text } from './study.ts';

const softTable = (kind, rows) => [`!${kind}_table_begin`, ...rows, `!${kind}_table_end`];

/** `platformOf` gives each sample's platform. The second sample lists its probes backwards. */
export function familySoft({ platformOf = () => 'GPL1', hasValues = true } = {}) {
  const platforms = [...new Set(SAMPLES.map((_, i) => platformOf(i)))];
  return text([
    '^DATABASE = GeoMiame',
    '^SERIES = GSE1',
    ...platforms.flatMap((platform) => [
      `^PLATFORM = ${platform}`,
      ...(hasValues
        ? softTable('platform', [['ID', 'Gene Symbol'], ...GENES.map((id, row) => [`${row}_at`, id])])
        : []),
    ]),
    ...SAMPLES.flatMap((sample, i) => {
      const rows = LOGS.map((logs, row) => [`${row}_at`, 'P', logs[i]]);
      return [
        `^SAMPLE = ${sample}`,
        `!Sample_title = array ${i}`,
        `!Sample_characteristics_ch1 = group: ${GROUPS[i]}`,
        `!Sample_description = Library name: lib_${'uvwxyz'[i]}`,
        `!Sample_platform_id = ${platformOf(i)}`,
        '#VALUE = log2 RMA signal',
        ...(hasValues
          ? softTable('sample', [['ID_REF', 'ABS_CALL', 'VALUE'], ...(i === 1 ? rows.reverse() : rows)])
          : []),
      ];
    }),
  ]);
}

/** As GEO wrote a data set in 2003, with no markers round its table. */
export const oldDataSet = (valueType = 'count', values = COUNTS) =>
  text([
    '^dataset = GDS1',
    `!dataset_value_type = ${valueType}`,
    ...['well', 'ill'].flatMap((group) => [
      '^subset = GDS1_1',
      `!subset_description = ${group}`,
      `!subset_sample_id = ${SAMPLES.filter((_, i) => GROUPS[i] === group)}`,
      '!subset_type = group',
    ]),
    '^dataset = GDS1',
    '#ID_REF = probe',
    ['ID_REF', 'IDENTIFIER', ...SAMPLES],
    ...values.map((cells, row) => [`${row}_at`, gene(row), ...cells]),
  ]);
