// Our figures beside Tables 1 and 2 of Kadota, Nakai and Shimizu (2008), Algorithms Mol Biol 3:8.

import { ProblemError } from '../base/problem.ts';
import { type Table, tableOf } from '../base/table.ts';
import type { Task } from '../base/task.ts';
import { listed } from '../base/text.ts';
import { withRole } from '../methods/table.ts';
import { floorSweep } from './floors.ts';
import type { SetFiles } from './folders.ts';
import { DEFAULT_OPTIONS } from './options.ts';
import { type BenchSet, measureOf } from './set.ts';
import type { Workbench } from './workbench.ts';

export const PAPER_METHODS = withRole('paper');

/** The AUCs are percentages, in the order of PAPER_METHODS. `set` names the folder that stands for the column. */
const TABLE_1 = [
  {
    column: 'Dataset 1, MAS5',
    set: 'u95a_mas5_11v11',
    auc: [96.772, 83.381, 83.092, 81.981, 93.257, 94.002, 92.379, 94.693],
  },
  {
    column: 'Dataset 1, RMA',
    set: 'u95a_rma_12v12',
    auc: [99.98, 99.897, 99.655, 99.757, 99.928, 99.944, 99.955, 99.941],
  },
  { column: 'Dataset 1, DFW', set: 'u95a_dfw_12v12', auc: [100, 100, 100, 99.993, 99.983, 99.988, 99.984, 99.983] },
  {
    column: 'Dataset 2, MAS5',
    set: 'u133a_latin_square_mas5',
    auc: [97.684, 96.43, 96.445, 96.626, 97.561, 97.547, 97.617, 97.618],
  },
  {
    column: 'Dataset 2, RMA',
    set: 'u133a_latin_square',
    auc: [98.24, 98.631, 98.617, 99.161, 98.109, 98.139, 97.846, 98.183],
  },
  {
    column: 'Dataset 2, DFW',
    set: 'u133a_latin_square_dfw',
    auc: [99.953, 99.948, 99.948, 99.938, 98.459, 98.656, 98.558, 98.455],
  },
] as const;

const [SWEPT] = TABLE_1;

/** By floor, as DEFAULT_OPTIONS has them, with the percentage of values replaced. */
const TABLE_2 = [
  { replaced: 4.1, auc: SWEPT.auc },
  { replaced: 24.7, auc: [99.052, 89.215, 88.353, 88.516, 94.776, 94.731, 94.114, 94.77] },
  { replaced: 40.2, auc: [99.228, 92.996, 92.381, 93.131, 95.284, 95.074, 95.537, 95.26] },
  { replaced: 50.8, auc: [98.506, 94.915, 94.455, 95.456, 95.977, 96.028, 96.437, 94.318] },
];

/** Those of the sets that stand for a column of the paper's Table 1. */
export function paperSets(sets: readonly SetFiles[]): SetFiles[] {
  const names: string[] = TABLE_1.map((column) => column.set);
  const found = sets.filter((set) => names.includes(set.name));
  if (found.length > 0) return found;
  throw new ProblemError({
    cause: 'None of these folders stands for a data set of the WAD paper.',
    remedy: `They are known by name: ${listed(names)}.`,
  });
}

interface Comparison {
  table: number;
  column: string;
  paper: readonly number[];
  /** As fractions; NaN where we have no such set. */
  ours: number[];
  replaced?: { paper: number; ours: number };
}

async function floorComparisons({ core }: Workbench, set: BenchSet | undefined, task: Task): Promise<Comparison[]> {
  const options = { ...DEFAULT_OPTIONS, methods: PAPER_METHODS };
  const { columns } = await floorSweep(core, set ? [set] : [], options, task);
  const ours = (name: string, row: number): number =>
    Number(columns.find((column) => column.name === name)?.values[row]);
  return TABLE_2.map(({ replaced, auc }, row) => ({
    table: 2,
    column: `${SWEPT.column}, floor ${options.floors[row]}`,
    paper: auc,
    ours: PAPER_METHODS.map((method) => ours(method, row)),
    replaced: { paper: replaced, ours: ours('replaced', row) },
  }));
}

/** One row for each figure of the two tables, in percent and to the paper's three decimals. */
export async function paperTable(workbench: Workbench, task: Task = {}): Promise<Table> {
  const { core, sets } = workbench;
  const named = (name: string) => sets.find((set) => set.name === name);
  const first = TABLE_1.map(({ column, set: name, auc }): Comparison => {
    const set = named(name);
    return {
      table: 1,
      column,
      paper: auc,
      ours: PAPER_METHODS.map((method) => (set ? measureOf(core, set, method, 'auc') : Number.NaN)),
    };
  });
  const rows = [...first, ...(await floorComparisons(workbench, named(SWEPT.set), task))].flatMap(
    ({ replaced, ...of }) => {
      const places = (values: readonly number[]) => core.placesOf(Float64Array.from(values));
      const figures = PAPER_METHODS.map((figure, i) => ({
        figure,
        paper: of.paper[i] ?? Number.NaN,
        ours: of.ours[i] ?? Number.NaN,
        ranks: [places(of.paper)[i], places(of.ours)[i]],
      }));
      const shares = replaced ? [{ figure: 'values replaced', ...replaced, ranks: [] }] : [];
      return [...figures, ...shares].map((figure) => ({ table: of.table, column: of.column, ...figure }));
    },
  );
  const rounded = (value: number): number => Number(value.toFixed(3));
  return tableOf(rows, [
    ['table', (row) => row.table],
    ['column', (row) => row.column],
    ['figure', (row) => row.figure],
    ['paper', (row) => row.paper],
    ['ours', (row) => rounded(100 * row.ours)],
    ['difference', (row) => rounded(100 * row.ours - row.paper)],
    ['paper_rank', (row) => row.ranks[0]],
    ['our_rank', (row) => row.ranks[1]],
  ]);
}
