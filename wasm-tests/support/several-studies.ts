import { range } from 'd3-array';
import { Random } from '../../bench/adaptive/random.ts';

const tsv = (lines) => `${lines.map((line) => line.join('\t')).join('\n')}\n`;

/** g1 to g20 are 2 higher in the second group, and g21 to g40 are 2 lower. */
const change = (gene) => (gene < 20 ? 2 : gene < 40 ? -2 : 0);

/** Rows of 300 genes in two groups of `size`, each seed with patients of its own. */
export function madeUpValues(seed, { size = 6, scale = 1 } = {}) {
  const random = new Random(1000 * seed);
  const value = (gene, sample) =>
    6 + (gene % 7) + scale * (change(gene) * Number(sample >= size) + 0.5 * random.normal());
  return range(300).map((gene) => range(2 * size).map((sample) => value(gene, sample)));
}

/** A folder's files, as `{ name, content }`. */
export function studyFolder(name, rows, { groups = ['normal', 'tumour'], ids = [], sheet = {}, samples = [] } = {}) {
  const names = rows[0].map((_, j) => samples[j] ?? `s${j + 1}`);
  const columns = { group: names.map((_, j) => groups[Number(2 * j >= names.length)]), ...sheet };
  const matrix = [['id', ...names], ...rows.map((row, i) => [ids[i] ?? `g${i + 1}`, ...row.map((x) => x.toFixed(4))])];
  const lines = names.map((sample, j) => [sample, ...Object.values(columns).map((cells) => cells[j])]);
  return [
    { name: `${name}/matrix.tsv`, content: tsv(matrix) },
    { name: `${name}/samples.tsv`, content: tsv([['sample', ...Object.keys(columns)], ...lines]) },
  ];
}

/** The same specimens measured again: the first 150 genes closely, and the rest not at all. */
export function measuredAgain(rows) {
  const [random, unrelated] = [new Random(5), madeUpValues(99)];
  return rows.map((row, gene) => (gene < 150 ? row.map((x) => x + 0.05 * random.normal()) : unrelated[gene]));
}
