// Whether one method's lead over another is more than chance.
import type { DelongTest } from '#core';
import { ProblemError } from '../base/problem.ts';
import { SET_COLUMN } from './accuracy.ts';
import { PAIRED_TESTS } from './options.ts';
import { judgedSets, measuresOf, type Query, rivalsOf } from './query.ts';
import { type ColumnSpec, columnsOf, methodMatrix, type ResultTable } from './result-table.ts';

function tester(query: Query) {
  const sets = judgedSets(query, 2);
  const measures = new Map(query.methods.map((method) => [method, measuresOf(query, method, sets)]));
  const of = (method: string): Float64Array => measures.get(method) ?? new Float64Array();
  return (first: string, second: string) => query.core.pairedTests(of(first), of(second));
}

export function testMatrix(query: Query): ResultTable {
  const test = tester(query);
  return methodMatrix(query.methods, 'p', (row, column) => test(row, column)[query.test]);
}

interface Rivalry {
  method: string;
  against: string;
  difference: number;
}

const RIVALRY_COLUMNS: ColumnSpec<Rivalry>[] = [
  ['method', 'Method', 'method', (row) => row.method],
  ['against', 'Against', 'method', (row) => row.against],
  ['difference', 'Lead', 'percent', (row) => row.difference],
];

export function focusTests(query: Query): ResultTable {
  const test = tester(query);
  const rows = rivalsOf(query).map((against) => ({ method: query.focus, against, ...test(query.focus, against) }));
  return {
    columns: columnsOf(rows, [
      ...RIVALRY_COLUMNS,
      ['sets', 'Sets', 'count', (row) => row.pairs],
      ['p_t', PAIRED_TESTS.t, 'p', (row) => row.t],
      ['p_wilcoxon', PAIRED_TESTS.wilcoxon, 'p', (row) => row.wilcoxon],
      ['p_logit_t', PAIRED_TESTS.logitT, 'p', (row) => row.logitT],
    ]),
  };
}

export const DELONG_COLUMNS: ColumnSpec<Rivalry & DelongTest>[] = [
  ...RIVALRY_COLUMNS,
  ['low', 'Lower limit', 'percent', (row) => row.low],
  ['high', 'Upper limit', 'percent', (row) => row.high],
  ['z', 'z', 'statistic', (row) => row.z],
  ['p', 'p, two-sided', 'p', (row) => row.p],
];

export function delongTable(query: Query): ResultTable {
  const { core, focus: method } = query;
  const rows = judgedSets(query).flatMap((set) =>
    rivalsOf(query).flatMap((against) => {
      const [first, second] = [method, against].map((id) => set.results.get(id)?.ranks);
      return first && second && set.truth
        ? [{ set, method, against, ...core.delongTest(first, second, set.truth) }]
        : [];
    }),
  );
  if (rows.length === 0)
    throw new ProblemError({ cause: 'This needs a set of two groups to which both methods apply.' });
  return { columns: columnsOf(rows, [SET_COLUMN, ...DELONG_COLUMNS]) };
}
