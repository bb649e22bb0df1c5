import type { Core } from '../base/core.ts';
import type { Cell, Table } from '../base/table.ts';

/** How the page shows a column. Files always hold the plain values: ids, and fractions for percentages. */
export type Unit = 'text' | 'method' | 'percent' | 'count' | 'average' | 'statistic' | 'p';

export interface ResultColumn {
  /** The heading in a file. */
  name: string;
  /** The heading on the page. Unset when `name` is a method's id, which the page spells and colours itself. */
  title?: string | undefined;
  unit: Unit;
  values: Cell[];
  /** Each value's place among the methods of its row. */
  places?: number[] | undefined;
}

/** Plain data, so it can be posted to the page. */
export interface ResultTable {
  columns: ResultColumn[];
}

export type ColumnSpec<T> = readonly [name: string, title: string, unit: Unit, cell: (row: T) => Cell];

export function columnsOf<T>(rows: readonly T[], specs: readonly ColumnSpec<T>[]): ResultColumn[] {
  return specs.map(([name, title, unit, cell]) => ({ name, title, unit, values: rows.map(cell) }));
}

/** One row of values, with one for each method. */
export type MethodRow = ArrayLike<number>;

export function methodColumns(
  methods: readonly string[],
  unit: Unit,
  rows: MethodRow[],
  places?: MethodRow[],
): ResultColumn[] {
  const column = (grid: MethodRow[], i: number): number[] => grid.map((row) => row[i] ?? Number.NaN);
  return methods.map((name, i) => ({ name, unit, values: column(rows, i), places: places && column(places, i) }));
}

/** As methodColumns, with each value placed within its row. */
export function placedColumns(
  core: Core,
  methods: readonly string[],
  unit: Unit,
  rows: Float64Array[],
): ResultColumn[] {
  return methodColumns(
    methods,
    unit,
    rows,
    rows.map((row) => core.placesOf(row)),
  );
}

/** A square table of every method, by row, against every other. */
export function methodMatrix(
  methods: readonly string[],
  unit: Unit,
  cell: (row: string, column: string) => number,
): ResultTable {
  const rows = methods.map((row) => methods.map((column) => (row === column ? Number.NaN : cell(row, column))));
  return {
    columns: [
      ...columnsOf(methods, [['method', 'Method', 'method', (id) => id]]),
      ...methodColumns(methods, unit, rows),
    ],
  };
}

/** The table as it is printed or saved: the places follow the values, in columns of their own. */
export function plainTable({ columns }: ResultTable): Table {
  const places = columns.flatMap(({ name, places }) => (places ? [{ name: `${name}_rank`, values: places }] : []));
  return { columns: [...columns.map(({ name, values }) => ({ name, values })), ...places] };
}
