// Each target is a source of random cases, and the function that takes one through the engine.
import assert from 'node:assert/strict';
import { range } from 'd3-array';
import { tsvParseRows } from 'd3-dsv';
import * as fc from 'fast-check';
import { gzipSync, strFromU8, strToU8, unzipSync, zipSync } from 'fflate';
import { packTar } from 'modern-tar';
import { Session } from '../../web/engine/analysis/session.ts';
import { tableFile } from '../../web/engine/export/file.ts';
import { saveAnalysis } from '../../web/engine/export/saved-analysis.ts';
import { DELIMITERS } from '../../web/engine/files/text/text-file.ts';
import { COMPARE, WEIGHTS } from '../../web/engine/model/settings.ts';
import * as choices from '../../web/engine/plan/reading.ts';
import { NORMALISATIONS } from '../../web/engine/prepare/preparation.ts';
import { CDF_WRITERS } from '../support/affy/cdf.ts';
import { CEL_WRITERS } from '../support/affy/cel.ts';
import { makeArray, makeChip } from '../support/affy/chip.ts';
import { cohortFiles, madeCohort } from '../support/follow-up.ts';
import { core, filesOf, tsv } from '../support/reading.ts';
import { damaged, EXTREME_NUMBERS, edits, oneOf, place, stretches, word } from './damage.ts';
import { exercise, exerciseSaved } from './exercise.ts';
import { MATRIX_FILE, READER_SEEDS, SHEET_FILE } from './reader-seeds.ts';
import { REPLICATION_TARGET } from './several-studies.ts';

/** An object with up to two of these fields: with more, nearly every case would be refused at once. */
const fewOf = (fields) =>
  fc.subarray(Object.entries(fields), { maxLength: 2 }).chain((chosen) => fc.record(Object.fromEntries(chosen)));

const column = fc.oneof(oneOf(['1', '2', '99', 'group', 'patient', 'batch', 'age']), word);

const FILE_NAMES = ['m.tsv', 'm.gct', 'series_matrix.txt', 'GSM1.RCC', 'matrix.tsv', 'samples.tsv', 'true.txt'];

const reading = fewOf({
  delimiter: oneOf(DELIMITERS),
  decimal: oneOf(choices.DECIMAL_MARKS),
  headerLine: oneOf([0, 1, 2, 3, 99, 2 ** 32, Number.MAX_SAFE_INTEGER]),
  samplesIn: oneOf(choices.ORIENTATIONS),
  idColumn: column,
  symbolColumn: column,
  annotationColumns: fc.array(column, { maxLength: 2 }),
  sampleColumns: fc.array(column, { maxLength: 2 }),
  missing: fc.array(word, { maxLength: 2 }),
  scale: oneOf(choices.WRITTEN_SCALES),
  collapse: oneOf(choices.COLLAPSE_RULES),
  collapseBy: oneOf(choices.COLLAPSE_KEYS),
  keepContaminants: fc.constant(true),
  keepZeros: fc.constant(true),
  repeats: oneOf(choices.REPEATS),
  platform: oneOf(['GPL1', 'GPL9']),
  sheetIdColumn: column,
  lengthCorrection: fc.boolean(),
  sumTranscripts: fc.boolean(),
  uses: fc.tuple(fc.record({ file: oneOf(FILE_NAMES), use: oneOf(choices.USES) })),
});
const preparation = fewOf({
  floor: oneOf([Number.MIN_VALUE, 0.5, 1e308]),
  excluded: fc.subarray(['GSM1', 'GSM2', 'GSM3', 'GSM5']).map((all) => all.map((sample) => ({ sample, reason: '' }))),
  countFilter: fc.boolean(),
  housekeeping: fc.boolean(),
  normalise: oneOf(NORMALISATIONS),
  dropLowest: oneOf([0.5, 0.999]),
});
const comparison = fewOf({ pair: oneOf(['patient', 'batch']), adjust: fc.subarray(['batch', 'age', 'patient']) });
const options = fewOf({
  robust: fc.constant(true),
  treatThreshold: oneOf([0, 1e308]),
  dfc: fewOf({ alpha: oneOf([1e-300, 1]), beta: oneOf([1e-300, 0.5]), varianceFilter: fc.constant(true) }),
});
const settings = fewOf({ reading, preparation, comparison, options });

const openFiles = ({ files, settings }) => exercise(filesOf(files), settings);

const damagedStudies = (seeds, edits) =>
  fc.tuple(oneOf(seeds), edits).map(([{ files, intact }, edits]) => ({ ...intact, ...damaged(files, edits) }));

const readerTarget = (seeds) => ({
  cases: fc.record({ files: damagedStudies(seeds, edits), settings }),
  run: openFiles,
});

/** A cohort whose sheet allows every kind of question, damaged and then asked one. */
function questionsTarget() {
  const cohort = madeCohort({ patients: 24, features: 14 });
  const samples = cohort.samples.map((sample, i) => ({
    ...sample,
    group: ['control', 'x', 'y'][i % 3],
    genotype: i % 6 < 3 ? 'wt' : 'ko',
    hours: 6 * (i >> 3),
    donor: `d${i >> 1}`,
    batch: `run ${i % 4 > 1 ? 1 : 2}`,
  }));
  const columns = ['group', 'genotype', 'hours', 'donor', 'batch', 'age', 'OS_MONTHS', 'OS_STATUS'];
  const files = cohortFiles({ ...cohort, samples }, columns);
  const groups = { group: 'group', a: 'control', b: 'x' };
  const followUp = { time: 'OS_MONTHS', event: 'OS_STATUS' };
  const question = oneOf([
    ...COMPARE.map((compare) => ({ group: 'group', compare })),
    { ...groups, within: 'genotype' },
    { ...groups, interaction: 'genotype' },
    { group: 'genotype', course: 'hours' },
    { course: 'hours' },
    { trend: 'age' },
    followUp,
    { ...followUp, strata: 'genotype' },
  ]);
  const terms = fewOf({
    subject: oneOf(['donor', null]),
    adjust: fc.subarray(['batch', 'age', 'genotype']),
    weights: oneOf(WEIGHTS),
    hiddenFactors: oneOf(['auto', 1, 20]),
    keep: fc.constant([{ column: 'genotype', level: 'wt' }]),
  });
  const comparison = fc.tuple(question, terms).map(([question, terms]) => ({ ...question, ...terms }));
  const studies = edits.map((edits) => damaged(files, edits));
  return { cases: fc.record({ files: studies, settings: fc.record({ comparison, options }) }), run: openFiles };
}

const MOST_SECONDS_TO_OPEN = 20;

/** Files with one very long cell, line or table. It is timed, so it is left to the long runs. */
export const STRETCHED_TARGET = {
  cases: fc.noShrink(damagedStudies(Object.values(READER_SEEDS).flat(), stretches)),
  async run(files) {
    const start = process.cpuUsage();
    const reached = await exercise(filesOf(files), {}, () => undefined);
    assert(process.cpuUsage(start).user < MOST_SECONDS_TO_OPEN * 1e6, 'A few megabytes open quickly');
    return reached;
  },
};

/** Well-formed matrices of degenerate numbers: a few odd cells, or whole rows and columns of them. */
function numbersTarget() {
  const line = fc.option(fc.nat(5), { freq: 2 });
  const patch = fc.record({ row: line, column: line, value: oneOf(EXTREME_NUMBERS) });
  const shape = fc.record({
    features: oneOf([1, 2, 3, 12, 220, 260]),
    samples: oneOf([2, 3, 4, 6]),
    unit: oneOf([1, 1, 100, 1e-170, 1e-100, 1e-20, 1e20, 1e28]),
    patches: fc.array(patch, { maxLength: 3 }),
  });
  const files = shape.map(({ features, samples, unit, patches }) => {
    const cell = (i, j) =>
      patches.findLast(({ row, column }) => (row ?? i) === i && (column ?? j) === j)?.value ??
      unit * (8 + (i % 5) + Math.sin(7 * i + j * j));
    const rows = range(features).map((i) => [`g${i}`, ...range(samples).map((j) => cell(i, j))].join('|'));
    const header = ['id', ...range(samples).map((j) => `GSM${j + 1}`)].join('|');
    return { ...SHEET_FILE, 'matrix.tsv': tsv(header, ...rows), 'true.txt': ['g0\n', 'true'] };
  });
  const reading = fc.record({ scale: oneOf([undefined, ...choices.WRITTEN_SCALES]) });
  const settings = fc.record({ reading, preparation, comparison, options });
  return { cases: fc.record({ files, settings }), run: openFiles };
}

/** Well-formed CEL files, in which every cell or every few have one odd intensity. */
function arraysTarget() {
  const chip = makeChip({ columns: 24, rows: 24, sets: 20 });
  const patch = fc.record({
    array: fc.option(fc.nat(3), { freq: 2 }),
    every: oneOf([1, 2, 3, 50, 1000]),
    value: oneOf([0, 1, 46_100, 1e-40, 1e-300, 1e29, 3e38, 1e308, -1]),
  });
  const celOf = (patches, index) =>
    Array.from(
      makeArray(chip, index),
      (usual, cell) =>
        patches.findLast(({ array, every }) => (array ?? index) === index && cell % every === 0)?.value ?? usual,
    );
  async function run({ patches, arrays, preprocess }) {
    const cels = range(arrays).map((i) => [`GSM${i + 1}.CEL`, CEL_WRITERS.text(chip, celOf(patches, i))]);
    const files = filesOf({ ...Object.fromEntries(cels), 'chip.CDF': CDF_WRITERS.text(chip), ...SHEET_FILE });
    return exercise(files, { reading: { preprocess } });
  }
  const patches = fc.array(patch, { minLength: 1, maxLength: 2 });
  return { cases: fc.record({ patches, arrays: oneOf([1, 2, 4]), preprocess: oneOf(choices.PREPROCESSING) }), run };
}

const mapValues = (object, change) =>
  Object.fromEntries(Object.entries(object).map(([key, value]) => [key, change(value)]));

/** Packed studies with some bytes changed or cut off, and workbooks whose XML is damaged within a sound zip. */
async function archivesTarget() {
  const mtime = new Date(2008, 5, 26);
  const members = mapValues({ ...MATRIX_FILE, ...SHEET_FILE }, (text) => strToU8(text));
  const matrix = members['matrix.tsv'];
  const [header, ...rows] = tsvParseRows(MATRIX_FILE['matrix.tsv']);
  const columns = header.map((name, j) => ({ name, values: rows.map((row) => (j ? Number(row[j]) : row[j])) }));
  const xml = mapValues(unzipSync(await (await tableFile(core, { columns }, 'xlsx')).bytes()), (bytes) =>
    strFromU8(bytes),
  );
  const workbook = (parts) =>
    zipSync(
      mapValues(parts, (text) => strToU8(text)),
      { mtime },
    );
  const packed = [
    Buffer.concat([matrix.subarray(0, 200), matrix.subarray(200)].map((part) => gzipSync(part, { mtime }))),
    zipSync({ 'matrix.tsv.gz': gzipSync(matrix, { mtime }), 'notes/a.md': strToU8('Notes') }, { mtime }),
    await packTar([{ header: { name: 'matrix.tsv', size: matrix.length, mtime }, body: matrix }]),
    workbook(xml),
  ];
  const patches = fc.array(fc.tuple(place, oneOf([0, 1, 48, 127, 255])), { maxLength: 3 });
  const withBytes = fc.tuple(oneOf(packed), patches, fc.option(place, { freq: 2 })).map(([sound, patches, cut]) => {
    const bytes = Uint8Array.from(sound);
    for (const [at, value] of patches) bytes[at % bytes.length] = value;
    return bytes.subarray(0, cut === null ? undefined : cut % bytes.length);
  });
  const hiding = mapValues(xml, (text) => text.replace('<row r="3"', '<row hidden="1" r="3"'));
  const withXml = fc.tuple(oneOf([xml, hiding]), edits).map(([parts, edits]) => workbook(damaged(parts, edits)));
  return { cases: fc.oneof(withBytes, withXml), run: (study) => exercise(filesOf({ study, ...SHEET_FILE })) };
}

async function savedTarget() {
  const inputs = filesOf({ ...MATRIX_FILE, ...SHEET_FILE });
  const session = new Session(core);
  const text = await saveAnalysis(await session.analyse(inputs), inputs, ['modt', 'wad']);
  session.delete();
  const fields = text.match(/"\w+":/g).length;
  const withValue = fc.tuple(place, fc.oneof(fc.jsonValue(), word, fc.double())).map(([place, value]) => {
    let field = 0;
    return JSON.stringify(JSON.parse(text), (_, old) => (field++ === place % fields ? value : old));
  });
  const withSettings = settings.map((settings) => JSON.stringify({ ...JSON.parse(text), settings }));
  const withEdits = edits.map((edits) => damaged({ text }, edits).text);
  return { cases: fc.oneof(withValue, withSettings, withEdits), run: (text) => exerciseSaved(text, inputs) };
}

export const TARGETS = {
  ...Object.fromEntries(Object.entries(READER_SEEDS).map(([name, seeds]) => [name, readerTarget(seeds)])),
  questions: questionsTarget(),
  replication: REPLICATION_TARGET,
  saved: await savedTarget(),
  numbers: numbersTarget(),
  arrays: arraysTarget(),
  archives: await archivesTarget(),
};
