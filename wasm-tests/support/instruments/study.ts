// One small study, which the other files here write as each instrument or search engine would export it.
import { range } from 'd3-array';

export const SAMPLES = range(1, 7).map((number) => `GSM${number}`);
export const GENES = range(1, 9).map((number) => `GEN${number}`);
export const GROUPS = ['well', 'ill', 'well', 'ill', 'well', 'ill'];

/** The first gene is four times higher in the ill. */
const level = (row, column) => 4 + row + (row === 0 ? 2 * (column % 2) : 0) + Math.sin(7 * row + column ** 2) / 10;
const matrixOf = (convert) => GENES.map((_, row) => SAMPLES.map((_, column) => convert(level(row, column))));
export const LOGS = matrixOf((value) => Number(value.toFixed(2)));
export const COUNTS = matrixOf((value) => Math.round(20 * 2 ** value));
export const CYCLES = matrixOf((value) => Number((32 - value).toFixed(2)));

export const text = (rows, delimiter = '\t') => `${rows.map((row) => [row].flat().join(delimiter)).join('\n')}\n`;

export const gene = (row) => GENES[row] ?? '';

/** The same rows with their columns in the opposite order. */
export const mirrored = (table) => text(table.split('\n').map((line) => line.split('\t').reverse()));
