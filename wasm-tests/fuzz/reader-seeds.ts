// The small valid studies that the readers' fuzzing starts from.
import { range, transpose } from 'd3-array';
import { familySoft, oldDataSet } from '../support/instruments/geo.ts';
import { GEOMX, GEOMX_NCOUNTER, plexSetLane } from '../support/instruments/nanostring.ts';
import { OLINK } from '../support/instruments/olink.ts';
import { FRAGPIPE_SAMPLES, PROTEIN_TABLES } from '../support/instruments/proteins.ts';
import { LIGHT_CYCLER_480, QPCR } from '../support/instruments/qpcr.ts';
import { text } from '../support/instruments/study.ts';

const SAMPLES = range(1, 7).map((number) => `GSM${number}`);
const GROUPS = ['ill', 'well', 'ill', 'well', 'ill', 'well'];
const FEATURES = range(14);

const log2 = (row, column) => 4 + 0.6 * row + (row < 3 ? 2 * (column % 2) : 0) + Math.sin(7 * row + column ** 2) / 2;
const logs = (row) => SAMPLES.map((_, column) => log2(row, column).toFixed(2));
const counts = (row) => SAMPLES.map((_, column) => Math.round(4 * 2 ** log2(row, column)));

const table = (headings, cells) => [[...headings, ...SAMPLES], ...FEATURES.map((row) => [`g${row}`, ...cells(row)])];
const perSample = (entry) => Object.fromEntries(SAMPLES.map(entry));

const PLAIN = table(['id'], logs);
const WITH_SYMBOLS = (...headings) => table(headings, (row) => [`SYM${row >> 1}`, ...logs(row)]);
const SHEET = [
  ['sample', 'group', 'patient', 'batch', 'age'],
  ...SAMPLES.map((sample, i) => [sample, GROUPS[i], `p${i >> 1}`, i < 3 ? 'x' : 'y', 40.5 + ((i * 7) % 11)]),
];
export const MATRIX_FILE = { 'matrix.tsv': text(PLAIN) };
export const SHEET_FILE = { 'samples.tsv': text(SHEET) };

const delimited = [
  MATRIX_FILE,
  { 'm.csv': `\ufeff# exported\r\n${text(WITH_SYMBOLS('"probe"', 'Gene Symbol'), ',')}\nMade by hand\n` },
  { 'm.csv': text(PLAIN, ';').replaceAll('.', ',') },
  { 'm.txt': text([SAMPLES, ...PLAIN.slice(1)], ' ') },
  { 'm.tsv': text(transpose([PLAIN[0], ['group', ...GROUPS], ...PLAIN.slice(1)])) },
  { 'm.tsv': text([PLAIN[0], ['group', ...GROUPS], ...PLAIN.slice(1)]) },
  {
    'm.tsv': text(
      table(['Geneid', 'Chr', 'Start', 'Length'], (row) => [
        '1;1',
        5,
        900,
        ...counts(row).map((count) => (row === 5 ? 0 : count)),
      ]),
    ),
  },
  { 'm.tsv': text([['', 'first', '', '', 'second', '', ''], ...PLAIN]) },
  {
    'm.txt': text([
      ['Probe Set ID', ...SAMPLES.flatMap((sample) => [`${sample}_Signal`, `${sample}_Detection`])],
      ...FEATURES.map((row) => [`${row}_at`, ...counts(row).flatMap((count) => [count + 0.5, 'P'])]),
    ]),
  },
  ...[
    ['.counts', [], (id, count) => [id, count], [['__no_feature', 7]]],
    ['_ReadsPerGene.out.tab', [['N_unmapped', 9, 9, 9]], (id, count) => [id, count, 1, count - 1], []],
    ['/quant.sf', [['Name', 'Length', 'EffectiveLength', 'TPM', 'NumReads']], (id, n) => [id, 900, 750.5, 1.5, n], []],
    [
      '/abundance.tsv',
      [['target_id', 'length', 'eff_length', 'est_counts', 'tpm']],
      (id, n) => [id, 900, 750.5, n + 0.5, 1.5],
      [],
    ],
  ].map(([ending, head, cells, foot]) =>
    perSample((sample, i) => [
      sample + ending,
      text([...head, ...FEATURES.map((row) => cells(`g${row}`, counts(row)[i])), ...foot]),
    ]),
  ),
];

const geoTable = (kind, rows) => [`!${kind}_table_begin`, ...rows, `!${kind}_table_end`];
const subset = (level) => [
  '^SUBSET = GDS1_1',
  `!subset_description = ${level}`,
  `!subset_sample_id = ${SAMPLES.filter((_, i) => GROUPS[i] === level)}`,
  '!subset_type = disease state',
];
const SERIES = text([
  ['!Series_title', '"A study"'],
  ['!Sample_title', ...SAMPLES.map((_, i) => `"${GROUPS[i]} ${i}"`)],
  ['!Sample_geo_accession', ...SAMPLES],
  ['!Sample_characteristics_ch1', ...GROUPS.map((group) => `"state: ${group}"`)],
  ...geoTable('series_matrix', table(['ID_REF'], logs)),
]);
const PLATFORM = text([
  '^PLATFORM = GPL1',
  ...geoTable('platform', [['ID', 'gene_assignment'], ...FEATURES.map((row) => [`g${row}`, `NM_1 // S${row} // a`])]),
]);
const geo = [
  { 'series_matrix.txt': SERIES },
  { 'series_matrix.txt': SERIES, 'GPL1.annot': PLATFORM },
  {
    'GDS1.soft': text([
      ...['^DATASET = GDS1', '!dataset_value_type = count', ...subset('ill'), ...subset('well')],
      ...SAMPLES.map((sample) => `#${sample} = Value for ${sample}: a title; src: kidney`),
      ...geoTable('dataset', WITH_SYMBOLS('ID_REF', 'IDENTIFIER')),
    ]),
  },
  perSample((sample, i) => [
    `${sample}.txt`,
    text([
      `^SAMPLE = ${sample}`,
      ...geoTable('sample', [['ID_REF', 'VALUE'], ...FEATURES.map((row) => [`g${row}`, logs(row)[i]])]),
    ]),
  ]),
];

const [GCT_HEADER, ...GCT_ROWS] = WITH_SYMBOLS('Name', 'Description');
const gct = [
  { 'm.gct': text(['#1.2', [14, 6], GCT_HEADER, ...GCT_ROWS]), 'm.cls': '6 2 1\n# ill well\n0 1 0 1 0 1\n' },
  { 'm.gct': text(['#1.3', [14, 6, 1, 1], GCT_HEADER, ['group', 'na', ...GROUPS], ...GCT_ROWS]) },
];

const probe = (row) =>
  row < 8
    ? [row < 6 ? 'Endogenous' : 'Housekeeping', `g${row}`]
    : row < 12
      ? ['Positive', `POS_${'ABCD'[row - 8]}(${2 ** row})`]
      : ['Negative', `NEG_${'AB'[row - 12]}(0)`];
const section = (name, ...rows) => [`<${name}>`, ...rows, `</${name}>`];
const lane = (i) => [
  ...section('Header', 'FileVersion,1.7'),
  ...section('Lane_Attributes', 'GeneRLF,panel', `CartridgeID,c${i >> 2}`),
  ...section(
    'Code_Summary',
    'CodeClass,Name,Accession,Count',
    ...FEATURES.map((row) => [...probe(row), 'NM_1', counts(row < 12 ? row : 0)[i]]),
  ),
];
const rcc = [
  perSample((sample, i) => [`${sample}.RCC`, text(lane(i), ',')]),
  {
    'nsolver.csv': text(
      [['Code Class', 'Name', ...SAMPLES], ...FEATURES.map((row) => [...probe(row), ...counts(row)])],
      ',',
    ),
  },
];

const sheets = [
  SHEET_FILE,
  { 'samples.csv': text(transpose(SHEET), ',') },
  { 'samples.tsv': text([['ill', 'well'], ...range(0, 6, 2).map((i) => SAMPLES.slice(i, i + 2))]) },
  {
    'study.sdrf.txt': text([
      ['Source Name', 'Characteristics[age]', 'Array Data File', 'Factor Value[group]'],
      ...SAMPLES.map((sample, i) => [`p${i}`, 40 + i, `${sample}.CEL`, GROUPS[i]]),
    ]),
  },
];
const lists = [
  { 'true.txt': 'g0\ng1\n"g2"\n', 'false.txt': '# by PCR\ng7, g8; g9' },
  { 'truth.tsv': text([['id', 'changed'], ...FEATURES.map((row) => [`g${row}`, row < 3 ? 'TRUE' : 'FALSE'])]) },
  {
    'genes.tsv': text([['probe', 'Gene Symbol'], ...FEATURES.map((row) => [`g${row}`, `S${row >> 1} /// T`])]),
    'true.txt': 'S0\ns1\n',
  },
];

const ofEach = (path, header, cells) =>
  perSample((sample, i) => [
    path.replace('*', sample),
    text([...header, ...FEATURES.map((row) => cells(row, counts(row)[i]))]),
  ]);
const TALLIES = ['N_unmapped', 'N_multimapping', 'N_noFeature', 'N_ambiguous'];
const clinical = (rows) => text([['#Patient Identifier', 'B'], ['#STRING', 'STRING'], ...rows]);

const sequencing = [
  { 'salmon.merged.gene_counts.tsv': text(table(['gene_id'], counts)), 'multiqc/a.txt': text(SHEET) },
  ofEach(
    '*_ReadsPerGene.out.tab',
    TALLIES.map((tally) => [tally, 7, 7, 7]),
    (row, n) => [`g${row}`, n + 2, 2, n],
  ),
  ofEach('*.tsv', [['gene_id', 'gene_name', 'unstranded', 'stranded_first']], (row, n) => [`g${row}`, `S${row}`, n, 2]),
  ofEach('*.genes.results', [['gene_id', 'effective_length', 'expected_count', 'TPM']], (row, n) => [
    `g${row}`,
    900.5,
    n,
    n / 8,
  ]),
  {
    ...ofEach('*/quant.sf', [['Name', 'EffectiveLength', 'TPM', 'NumReads']], (row, n) => [`t${row}`, 900.5, n / 8, n]),
    'tx2gene.csv': text([['TXNAME', 'GENEID'], ...FEATURES.map((row) => [`t${row}`, `g${row >> 1}`])], ','),
  },
  {
    'data_counts.txt': text(table(['Hugo_Symbol'], (row) => counts(row).map((n) => Math.log2(n + 1).toFixed(4)))),
    'data_clinical_sample.txt': clinical([
      ['PATIENT_ID', 'SAMPLE_ID'],
      ...SAMPLES.map((name, i) => [`P${i >> 1}`, name]),
    ]),
    'data_clinical_patient.txt': clinical([
      ['PATIENT_ID', 'OS_STATUS'],
      ['P0', '1:DECEASED'],
      ['P1', '[Not Available]'],
    ]),
  },
];

const beside = (intact, studies) => studies.map((files) => ({ files, intact }));

const oneEach = (tables) => Object.values(tables).map((table) => ({ 'm.tsv': table }));
const sheetFor = (samples) => ({
  'samples.tsv': text([['sample', 'group'], ...samples.map((name, i) => [name, GROUPS[i]])]),
});
const { tmt, silac, ...proteins } = { ...PROTEIN_TABLES, ...OLINK };
const { SegmentProperties, TargetProperties, ...geoMx } = GEOMX;
const segments = { 'samples.tsv': text(SegmentProperties), 'targets.tsv': text(TargetProperties) };

/** For each family of readers: the `files` to damage, and those that stay `intact` beside them. */
export const READER_SEEDS = {
  delimited: beside(SHEET_FILE, delimited),
  geo: [...beside({}, geo.slice(0, 3)), ...beside(SHEET_FILE, geo.slice(3))],
  sequencing: beside(SHEET_FILE, sequencing),
  soft: [
    ...beside({}, oneEach([familySoft(), oldDataSet()])),
    ...beside(MATRIX_FILE, oneEach([familySoft({ hasValues: false })])),
  ],
  gct: beside({}, gct),
  rcc: [
    ...beside(SHEET_FILE, rcc),
    ...beside(sheetFor(range(1, 7).map((set) => `a set ${set}`)), [{ 'a.RCC': plexSetLane() }]),
  ],
  geomx: beside({}, [
    ...Object.values(geoMx).map((rows) => ({ 'm.tsv': text(rows), ...segments })),
    { 'm.tsv': GEOMX_NCOUNTER },
  ]),
  proteins: [
    ...beside(SHEET_FILE, [...oneEach(proteins), FRAGPIPE_SAMPLES]),
    ...beside(sheetFor(range(6).map((i) => `${(i % 3) + 1} mix${i < 3 ? 1 : 2}`)), oneEach([tmt])),
    ...beside(sheetFor(range(6).map((i) => `${'LH'[i % 2]} ${'abc'[i >> 1]}`)), oneEach([silac])),
  ],
  qpcr: beside(SHEET_FILE, [...oneEach({ ...QPCR, cfx: QPCR.cfx.replace('NaN', 'N/A') }), LIGHT_CYCLER_480]),
  sets: beside({ ...MATRIX_FILE, ...SHEET_FILE }, [
    { 'sets.gmt': 'first\tna\tg0\tg1\tg2\nsecond\t\tg2,1.5\tG5\tTP53\tg7\n' },
    { 'sets.gmt': '# saved by a spreadsheet\nfirst,"a, b",g0,g1,g2\nsecond,,g3,"g4",\n' },
  ]),
  sheets: [...beside(MATRIX_FILE, sheets), ...beside({ ...MATRIX_FILE, ...SHEET_FILE }, lists)],
};
